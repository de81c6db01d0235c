impex_tests(models impex_models)
target_sources(test_models PRIVATE "${PROJECT_SOURCE_DIR}/src/cli/targets.cpp")
