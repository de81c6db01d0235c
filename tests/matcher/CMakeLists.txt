impex_tests(matcher impex_matcher)
