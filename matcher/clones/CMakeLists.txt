pkg_check_modules(edlib REQUIRED IMPORTED_TARGET edlib-1)
impex_library(clones
  PUBLIC impex_clone_sites impex_matcher
  PRIVATE PkgConfig::edlib nlohmann_json::nlohmann_json)
