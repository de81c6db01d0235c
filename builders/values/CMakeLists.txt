# Clang loads the plug-in, and supplies the symbols of LLVM.
add_library(impex-values-pass MODULE describer.cpp instrumenter.cpp plug_in.cpp)
target_link_libraries(impex-values-pass PRIVATE impex_options llvm_headers)
set_target_properties(impex-values-pass PROPERTIES PREFIX "")
impex_part(impex-values-pass)

# Linked into each program and shared library, those in C included, so it needs nothing but libc.
add_library(impex-values STATIC runtime.cpp)
target_link_libraries(impex-values PRIVATE impex_options)
target_compile_options(impex-values PRIVATE -fno-exceptions -fno-rtti -fvisibility=hidden -fno-lto)
set_target_properties(impex-values PROPERTIES POSITION_INDEPENDENT_CODE ON)
impex_part(impex-values)
