impex_tests(core)
