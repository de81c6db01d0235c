#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/context.h"
#include "cli/laboratory.h"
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

/// For commands that learn from the history: see Context::count_value_impacts().
Option values_option(bool& counts_values);

}  // namespace impex::cli
