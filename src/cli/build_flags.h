#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/settings.h"

namespace impex::cli {

/// The flags of every command that builds the project.
class BuildFlags {
 public:
  /// They point into this object.
  std::vector<Option> options();

  void apply_to(Settings& settings) const;

  std::optional<int> jobs() const { return m_jobs; }
  /// All but `--jobs`, to pass on to an impex on another machine.
  std::vector<std::string> as_arguments() const;

 private:
  std::optional<int> m_runs;
  std::optional<int> m_jobs;
  std::optional<std::string> m_build;
  std::optional<std::string> m_test;
  std::optional<double> m_timeout;
  bool m_no_replay = false;
  bool m_no_shortcuts = false;
  bool m_no_sandbox = false;
};

}  // namespace impex::cli
