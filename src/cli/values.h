#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cli/context.h"
#include "cli/laboratory.h"
#include "cli/predictor.h"
#include "core/value_impact.h"

// What the commands with `--values` share.

namespace impex::cli {

/// Its builds record values, in work directories of their own.
class ValueLaboratory : public Laboratory {
 public:
  explicit ValueLaboratory(Context& context);
};

ValueComparison compare_values(Context& context, const miner::Tree& base, const miner::Tree& head);

/// Adds value impact to the mined pairs that end in these commits.
void mine_values(Context& context, const std::vector<Commit>& commits);

/// Of the pair that ends in this revision of the history, if its values were mined.
std::optional<ValueComparison> mined_values(Context& context, std::size_t revision);

/// By index into History::pairs.
std::map<std::size_t, ValueComparison> all_mined_values(Context& context);

/// The history that a command learns from. With `--values`, a function whose values changed counts
/// as impacted in it.
class ImpactHistory {
 public:
  ImpactHistory(Context& context, bool counts_values);

  static Option option(bool& counts_values);

  const History& history() const { return m_with_values ? *m_with_values : m_context.history(); }
  models::Predictor predictor() const;

 private:
  Context& m_context;
  std::optional<History> m_with_values;
};

}  // namespace impex::cli
