#include "cli/values.h"

#include <algorithm>

#include "core/error.h"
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

std::map<std::size_t, ValueComparison> all_mined_values(Context& context) {
  const History& history = context.history();
  const auto stored = store::load_value_comparisons(context.store());
  std::map<std::size_t, ValueComparison> by_pair;
  for (std::size_t pair = 0; pair < history.pairs.size(); ++pair) {
    if (const ValueComparison* values =
            invariants::values_of(history, history.pairs[pair], stored)) {
      by_pair.emplace(pair, *values);
    }
  }
  return by_pair;
}

ImpactHistory::ImpactHistory(Context& context, bool counts_values) : m_context(context) {
  if (!counts_values) {
    return;
  }
  const auto stored = store::load_value_comparisons(context.store());
  if (stored.empty()) {
    throw Error("no values have been mined", "Run `impex mine --values` first.");
  }
  invariants::count_as_impacts(stored, m_with_values.emplace(context.history()));
}

Option ImpactHistory::option(bool& counts_values) {
  return {"--values", "", "Count changed values as impact, after `mine --values`", &counts_values};
}

models::Predictor ImpactHistory::predictor() const {
  return m_with_values ? models::Predictor(history(), models::fit_weights(history()))
                       : predictor_for(m_context);
}

}  // namespace impex::cli
