impex_library(store PUBLIC impex_core
  PRIVATE SQLite::SQLite3 PkgConfig::zstd cereal::cereal nlohmann_json::nlohmann_json)
