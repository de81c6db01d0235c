impex_tests(matcher impex_matcher)

option(IMPEX_FUZZ "Build the libFuzzer target fuzz_matcher; needs Clang" OFF)
if(IMPEX_FUZZ)
  add_subdirectory(fuzz)
endif()
