impex_tests(reports impex_reports)
