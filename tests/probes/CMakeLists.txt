impex_tests(probes impex_probes)
target_sources(test_probes PRIVATE ../models/history_builder.cpp)
