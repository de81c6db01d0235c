impex_library(reports
  PUBLIC impex_core
  PRIVATE nlohmann_json::nlohmann_json
  PRECOMPILE <nlohmann/json.hpp>)
