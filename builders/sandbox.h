#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "core/process.h"

namespace impex::builders {

struct Mount {
  enum class Access {
    read_only,
    writable,
    throw_away,  ///< Writes succeed, and end with the sandbox. See can_throw_writes_away().
  };

  fs::path host;
  fs::path inside;  ///< An existing path, or any path below /tmp or /run.
  Access access = Access::read_only;
};

struct Confinement {
  std::vector<Mount> mounts;  ///< In order, so a later one may lie inside an earlier one.
  bool network = false;
};

/// Wraps a program in bubblewrap. It sees the machine read-only, with empty /tmp, /run and /dev/shm
/// of its own, our parts, and the mounts. Its `directory` is a path inside. Everything that it
/// starts ends with it.
Invocation confine(Invocation invocation, const Confinement& confinement);

/// The same care for its descendants and their CPU time, without a sandbox.
Invocation supervise(Invocation invocation);

/// Throws an Error that asks for --no-sandbox if bubblewrap cannot run here.
void check_sandbox();

/// Needs bubblewrap 0.10, Linux 5.11, and a file system under `directory` that overlays support.
bool can_throw_writes_away(const fs::path& directory);

}  // namespace impex::builders
