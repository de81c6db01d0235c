cmake_minimum_required(VERSION 3.16)
project(shop CXX)

add_library(shop
  core/money.cpp
  orders/cart.cpp
  orders/checkout.cpp
  orders/receipt.cpp
  orders/reference.cpp
  pricing/pricing.cpp
  shipping/parcel.cpp
  shipping/rates.cpp)
target_include_directories(shop PUBLIC .)
target_compile_features(shop PUBLIC cxx_std_17)

enable_testing()
foreach(area IN ITEMS checkout packing pricing receipt)
  add_executable(${area}_test tests/${area}_test.cpp)
  target_link_libraries(${area}_test shop)
  add_test(NAME ${area} COMMAND ${area}_test)
endforeach()
