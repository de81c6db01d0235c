impex_tests(builders impex_builders)
