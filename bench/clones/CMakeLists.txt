impex_benchmark(clones impex_clones)
