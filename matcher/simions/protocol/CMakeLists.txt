impex_library(simion_protocol PUBLIC impex_core PRIVATE cereal::cereal)
