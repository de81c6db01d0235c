impex_tests(simions impex_simions)
