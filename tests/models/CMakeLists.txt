impex_tests(models impex_models impex_reports)
