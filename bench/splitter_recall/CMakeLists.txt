find_library(IMPEX_LIBCLANG clang HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
impex_benchmark(splitter_recall impex_matcher llvm_headers "${IMPEX_LIBCLANG}")
