#pragma once

#include <string>

#include "builders/parts/wrapper/command_line.h"

namespace impex::builders {

struct ToolResult {
  int exit_code = 0;
  std::string errors;
  double cpu_seconds = 0;
};

/// Its errors are returned, and its output is ours.
ToolResult run_tool(const Words& command);

/// Runs Clang, and runs it again without any flags that it turns out not to know.
ToolResult run_clang(Words command);

}  // namespace impex::builders
