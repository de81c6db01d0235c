impex_tests(editor)
add_dependencies(test_editor impex)
