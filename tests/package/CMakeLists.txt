impex_tests(package)
add_dependencies(test_package deb)
target_compile_definitions(test_package PRIVATE IMPEX_VERSION="${PROJECT_VERSION}")
