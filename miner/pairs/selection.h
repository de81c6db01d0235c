#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/matching.h"
#include "core/observation.h"
#include "miner/lab/sources.h"
#include "miner/pairs/generators.h"
#include "miner/pairs/test_edits.h"

namespace impex::miner {

/// Tells which tests a change can reach, from their traces before it and without building.
///
/// A test that enters no edited function and opens no edited file executes the same statements on
/// the same data as before. That holds while an edit matters only to those who call the function;
/// anything else selects every test.
class Selection {
 public:
  Selection(const SourceReader& reader, const Sources& before, const Sources& after,
            const Matching& matching, const Observation& seen_before);

  /// Why this test of the older side has to run again; empty if its trace cannot have changed.
  std::string reason_to_run(const TestRuns& runs) const;

  /// Why every test has to; empty if the change is narrower.
  const std::string& reason_for_all() const { return m_reason_for_all; }

 private:
  void note_file(const std::string& path);
  void note_order_in(const std::string& file);
  void note_match(const Program::Member& old_unit, const Program::Member& new_unit);
  void note_added_or_removed(const Program::Member& unit, const Sources& other_side);
  void note_edited(const Program::Member& old_unit);
  bool may_run_unseen(const Program::Member& old_unit);
  bool ran_anything_in(const std::string& file) const;
  void select_all(std::string reason);

  const SourceReader& m_reader;
  const Sources& m_before;
  const Sources& m_after;
  const Observation& m_seen;
  TestEdits m_test_edits;
  bool m_code_reads_line_numbers;
  std::optional<Generators> m_generators;  ///< Looked for when first needed.
  std::string m_reason_for_all;
  std::map<UnitKey, std::string> m_edited;            ///< To the name.
  std::map<std::string, std::string> m_edited_files;  ///< From the name alone to the path.
};

}  // namespace impex::miner
