#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/observation.h"
#include "miner/lab/sources.h"

namespace impex::miner {

/// Tells which tests are not the same in two trees. A test is its own functions, the helpers that
/// it runs, the declarations of its program, and the files that it opens. In doubt it has changed.
class TestEdits {
 public:
  /// `seen` holds the observations of one or both trees.
  TestEdits(const SourceReader& reader, const Sources& before, const Sources& after,
            std::vector<const Observation*> seen);

  /// What changed about the test that made these runs, on either side; empty if nothing did.
  std::string edit_of(const TestRuns& runs) const;

 private:
  void note_source(const std::string& file);
  void note_whole_file(const std::string& file, bool reaches_framework_cases);
  void note_other_file(const std::string& path, Role role);
  std::vector<std::string> programs_running(const std::string& file) const;
  std::vector<std::string> file_and_includers(const std::string& file) const;
  bool was_opened(const std::string& name) const;

  const SourceReader& m_reader;
  const Sources& m_before;
  const Sources& m_after;
  std::vector<const Observation*> m_seen;

  // Each leads to a description of the edit.
  std::string m_edit_of_all;
  std::map<UnitKey, std::string> m_by_test_unit;
  std::map<std::string, std::string> m_by_program;
  std::map<std::string, std::string> m_by_program_without_cases;
  std::map<std::string, std::string> m_by_opened_name;
};

}  // namespace impex::miner
