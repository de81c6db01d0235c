# Clang loads the plug-in, and supplies the symbols of LLVM.
add_library(impex-mutants-pass MODULE mutator.cpp plug_in.cpp)
target_link_libraries(impex-mutants-pass PRIVATE impex_options llvm_headers)
set_target_properties(impex-mutants-pass PROPERTIES PREFIX "")
impex_part(impex-mutants-pass)

# Linked into programs in C too, so it needs nothing but libc.
add_library(impex-mutants STATIC runtime.cpp)
target_link_libraries(impex-mutants PRIVATE impex_options)
target_compile_options(impex-mutants PRIVATE
  -O2 -fno-exceptions -fno-rtti -fvisibility=hidden -fno-lto -fno-sanitize=all)
set_target_properties(impex-mutants PROPERTIES POSITION_INDEPENDENT_CODE ON)
impex_part(impex-mutants)
