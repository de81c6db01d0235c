#pragma once

#include <string>
#include <vector>

#include "cli/context.h"
#include "core/files.h"
#include "matcher/simions/simions.h"

namespace impex::cli {

struct CodeRequest {
  std::vector<std::string> paths;  ///< As typed; empty for the repository or current directory.
  std::string compile_commands;    ///< Empty to look for one, or else to ask the build system.
  bool guesses_flags = false;      ///< Do neither.
};

/// Files on disk to search for simions, and how to compile them.
class SearchedCode {
 public:
  SearchedCode(Context& context, const CodeRequest& request);

  const simions::Codebase& codebase() const { return m_codebase; }

 private:
  void add_files(Context& context, const fs::path& path);
  void add_project(Context& context, const fs::path& project, const CodeRequest& request);

  TemporaryDirectory m_build_directory{fs::temp_directory_path()};
  simions::Codebase m_codebase;
};

}  // namespace impex::cli
