#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace impex::builders {

/// Makes orphaned descendants our children, so that none escapes end_children(), and has them
/// ended if our own parent dies.
void adopt_descendants();

/// Kills and reaps every descendant but `spared`.
void end_children(pid_t spared = 0);

/// As a shell gives it: 128 + N after signal N.
int exit_code_of(int status);

struct Launch {
  std::vector<std::string> arguments;
  std::string directory;
  std::vector<std::string> variables;  ///< "NAME=value" sets one, and "NAME" unsets it.
  int output = -1;
  int socket = -1;  ///< Becomes k_server_descriptor.
};

/// Starts a program in a process group of its own. If it cannot be run, it exits with 127.
pid_t start_child(const Launch& launch);

}  // namespace impex::builders
