impex_library(matcher PUBLIC impex_core PRIVATE clang_lexer)
