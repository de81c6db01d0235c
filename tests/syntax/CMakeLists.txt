impex_tests(syntax impex_syntax)
