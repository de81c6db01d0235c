impex_benchmark(large_project impex_store)
target_sources(bench_large_project PRIVATE ../queries/generated_database.cpp)
