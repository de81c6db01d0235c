impex_library(values PUBLIC impex_invariants impex_miner)
