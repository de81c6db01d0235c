# The one folder that sees all the others.
get_property(libraries GLOBAL PROPERTY IMPEX_LIBRARIES)
get_property(parts GLOBAL PROPERTY IMPEX_PARTS)

impex_folder_sources(sources)
add_executable(impex ${sources})
target_link_libraries(impex PRIVATE ${libraries} CLI11::CLI11 tomlplusplus::tomlplusplus)
target_precompile_headers(impex PRIVATE ${IMPEX_COMMON_HEADERS})
target_compile_definitions(impex PRIVATE IMPEX_VERSION="${PROJECT_VERSION}")
set_target_properties(impex PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(parts)
  add_dependencies(impex ${parts})
endif()
