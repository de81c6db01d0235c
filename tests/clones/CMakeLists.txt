impex_tests(clones impex_clones)
