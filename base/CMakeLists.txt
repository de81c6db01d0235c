impex_library(base
  PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::xxhash llvm_support
  SOURCES
    answers/hidden_values.cpp answers/prediction.cpp answers/roles.cpp
    cxx/cxx_files.cpp
    history/method_states.cpp history/names.cpp
    language/file_roles.cpp
    secrets/credential_names.cpp secrets/credential_shapes.cpp secrets/fixed_environment.cpp
    secrets/installed_software.cpp secrets/secrets.cpp
    support/capture.cpp support/digest.cpp support/encoding.cpp support/error.cpp
    support/file_tree.cpp support/files.cpp support/heap.cpp support/installation.cpp
    support/interrupt.cpp support/inventory.cpp support/llvm_release.cpp support/mapped_file.cpp
    support/parallel.cpp support/process.cpp support/progress.cpp support/resident_process.cpp
    support/seal.cpp support/spawn.cpp support/text.cpp support/watched_tree.cpp
    traces/object_code.cpp traces/packed_list.cpp traces/runner_names.cpp
    units/program.cpp)

add_subdirectory(store)
