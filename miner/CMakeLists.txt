impex_library(miner PUBLIC impex_core impex_store PRIVATE PkgConfig::git2)
