impex_library(learning_protocol PUBLIC impex_core cereal::cereal)
