impex_benchmark(invariants impex_invariants)
impex_add_subfolders(.)
