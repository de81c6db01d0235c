impex_library(clone_learning
  PUBLIC impex_clones impex_learning_protocol
  PRIVATE nlohmann_json::nlohmann_json)
