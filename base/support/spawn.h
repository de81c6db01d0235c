#pragma once

#include <array>

#include <sys/types.h>

#include "base/support/process.h"

// The two ends of run_process(), for a program that stays and is talked to.

namespace impex {

/// Starts a program in a process group of its own. Throws an Error if it cannot.
pid_t spawn(const Invocation& invocation, const std::array<int, 3>& standard_streams);

/// Leaves the child a zombie, so that its group id cannot be reused before we signal it.
bool has_exited(pid_t child);

/// Kills that group, and notes the program's exit code and costs.
void end_and_reap(pid_t child, ProcessResult& result);

}  // namespace impex
