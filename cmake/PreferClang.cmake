# Clang 19 has to be installed to trace projects, so it is also the default for building impex.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(IMPEX_DEFAULT_CC clang-19)
  find_program(IMPEX_DEFAULT_CXX clang++-19)
  if(IMPEX_DEFAULT_CC AND IMPEX_DEFAULT_CXX)
    set(CMAKE_C_COMPILER "${IMPEX_DEFAULT_CC}")
    set(CMAKE_CXX_COMPILER "${IMPEX_DEFAULT_CXX}")
  endif()
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build")
