#include "miner/evaluation/paper_method.h"

#include <algorithm>
#include <iterator>

#include "base/history/method_states.h"
#include "miner/matrices/pairs.h"

namespace impex::models {
namespace {

using States = std::vector<const MethodState*>;

/// A test that fails on both sides is no flaw here: old tests often fail on today's machines alone.
bool is_flawed(const Pair& pair) {
  return !std::ranges::all_of(pair.verdicts, &VerdictChange::test_was_edited);
}

UnitId method_of(const Impact& impact) { return impact.unit[Level::method]; }

void drop_noisy_methods(Pair& pair, PaperExclusions& exclusions) {
  exclusions.noisy_impacts += std::erase_if(pair.impacted, [&](const Impact& impact) {
    return std::ranges::binary_search(pair.unsteady, method_of(impact));
  });
}

bool is_edited_witness(const Pair& pair, TestId test) {
  return pair.replayed_witnesses && std::ranges::binary_search(*pair.replayed_witnesses, test);
}

void drop_edited_tests(Pair& pair, PaperExclusions& exclusions) {
  for (Impact& impact : pair.impacted) {
    std::erase_if(impact.tests, [&](TestId test) { return is_edited_witness(pair, test); });
  }
  exclusions.edited_test_impacts +=
      std::erase_if(pair.impacted, [](const Impact& impact) { return impact.tests.empty(); });
}

/// Those that ran a method on both sides, less those known to be edited or left uncompared.
std::vector<TestId> lasting_tests(const History& history, const Pair& pair,
                                  const MethodState& before, const MethodState& after) {
  std::vector<TestId> tests;
  std::ranges::set_intersection(history.test_sets[before.test_set],
                                history.test_sets[after.test_set], std::back_inserter(tests));
  std::erase_if(tests, [&](TestId test) {
    return is_edited_witness(pair, test) ||
           std::ranges::any_of(pair.unmeasured, [&](const UnmeasuredTests& group) {
             return std::ranges::count(group.tests, history.tests[test]) > 0;
           });
  });
  return tests;
}

/// The paper compares the counts of statements, of which an edited method has other ones.
void add_executed_edits(const History& history, const States& at_base, Pair& pair,
                        PaperExclusions& exclusions) {
  States at_revision = at_base;
  apply_updates(at_revision, own_updates_of(pair));
  for (const Change& change : pair.changed) {
    const UnitId method = change.unit[Level::method];
    const auto place = std::ranges::lower_bound(pair.impacted, method, {}, method_of);
    if (change.kind != ChangeKind::modified || at_base[method] == nullptr ||
        (place != pair.impacted.end() && method_of(*place) == method) ||
        std::ranges::binary_search(pair.unsteady, method)) {
      continue;
    }
    std::vector<TestId> tests =
        lasting_tests(history, pair, *at_base[method], *at_revision[method]);
    if (!tests.empty()) {
      pair.impacted.insert(place, {change.unit, std::move(tests)});
      ++exclusions.executed_edits;
    }
  }
}

/// The count that the pair adds to, or null if it stays.
std::size_t* reason_to_leave_out(const History& history, const States& at_base, Pair& pair,
                                 PaperExclusions& exclusions) {
  if (is_flawed(pair)) {
    return &exclusions.flawed_pairs;
  }
  if (pair.replayed_tests == pair.compared_tests) {
    return &exclusions.edited_test_pairs;
  }
  if (pair.replayed_tests > 0 && !pair.replayed_witnesses && !pair.impacted.empty()) {
    return &exclusions.unsorted_pairs;
  }
  drop_edited_tests(pair, exclusions);
  drop_noisy_methods(pair, exclusions);
  add_executed_edits(history, at_base, pair, exclusions);
  return pair.impacted.empty() ? &exclusions.quiet_pairs : nullptr;
}

}  // namespace

PaperExclusions exclude_as_the_paper_does(History& history) {
  PaperExclusions exclusions;
  States states = states_after(history, 0);
  std::size_t applied = 0;
  for (const std::size_t index : usable_pairs(history)) {
    for (; applied < index; ++applied) {
      apply_updates(states, history.pairs[applied].updates);
    }
    Pair& pair = history.pairs[index];
    if (std::size_t* count = reason_to_leave_out(history, states, pair, exclusions)) {
      ++*count;
      pair.compared_tests = 0;
    }
  }
  return exclusions;
}

}  // namespace impex::models
