#include "cli/values.h"

#include <algorithm>

#include "miner/invariants/values/traced_tree.h"
#include "miner/invariants/values/value_comparison.h"
#include "miner/invariants/values/value_history.h"

namespace impex::cli {

ValueLaboratory::ValueLaboratory(Context& context)
    : Laboratory(context, "values", invariants::value_instrumentation()) {}

ValueComparison compare_values(Context& context, const miner::Tree& base, const miner::Tree& head) {
  return invariants::compare_values(ValueLaboratory(context).lab(), base, head);
}

void mine_values(Context& context, const std::vector<Commit>& commits) {
  invariants::mine_values(context.history(), commits, context.repository(),
                          ValueLaboratory(context).lab(), context.store());
}

std::optional<ValueComparison> mined_values(Context& context, std::size_t revision) {
  const History& history = context.history();
  const auto pair = std::ranges::find(history.pairs, revision, &Pair::revision);
  if (pair == history.pairs.end()) {
    return std::nullopt;
  }
  const auto stored = store::load_value_comparisons(context.store(), history.commit_of(*pair).id);
  const ValueComparison* values = invariants::values_of(history, *pair, stored);
  return values == nullptr ? std::nullopt : std::optional(*values);
}

Option values_option(bool& counts_values) {
  return {"--values", "", "Count changed values as impact, where `mine --values` found them",
          &counts_values};
}

}  // namespace impex::cli
