#include "reports/commands/change/deciding_place.h"

#include <algorithm>
#include <utility>

namespace impex::reports {

const CountChange* deciding_place(const PatchReport::Observed& impact) {
  using Kind = CountChange::Kind;
  const std::vector<CountChange>& counts = impact.counts;
  // A condition that was tested as often as before cannot be the result of another.
  const auto was_tested_as_often = [&](const CountChange& taken) {
    return taken.kind == Kind::branch_taken &&
           std::ranges::any_of(counts, [&](const CountChange& other) {
             return other.kind == Kind::branch_not_taken && other.line == taken.line &&
                    other.column == taken.column &&
                    other.before + taken.before == other.after + taken.after;
           });
  };
  auto found = std::ranges::find_if(counts, was_tested_as_often);
  if (found == counts.end()) {
    found = std::ranges::min_element(counts, {}, [&](const CountChange& count) {
      // An origin's calls may differ under other tests, and say nothing of what it decided.
      const bool follows_calls = impact.role == ImpactRole::origin &&
                                 count.before == impact.calls_before &&
                                 count.after == impact.calls_after;
      const bool is_branch =
          count.kind == Kind::branch_taken || count.kind == Kind::branch_not_taken;
      return std::pair(!is_branch, follows_calls);
    });
  }
  return found != counts.end() ? &*found : nullptr;
}

}  // namespace impex::reports
