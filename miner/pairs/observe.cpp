#include "miner/pairs/observe.h"

#include <algorithm>

#include "miner/pairs/selection.h"

namespace impex::miner {
namespace {

std::string failure_to_trace(const Observation& observation) {
  const auto is_measured = [](const auto& test) { return test.second.is_measured(); };
  if (std::ranges::any_of(observation, is_measured)) {
    return "";
  }
  return observation.empty() ? "no tests found"
                             : "no test could be traced: " + observation.begin()->second.problem;
}

bool is_steady(const TestRuns& runs) {
  return runs.is_measured() && runs.traces.size() == 1 && !runs.flaky;
}

const TestRuns* steady_runs_of(const TestCase& test, const Observation& observation) {
  const auto found = observation.find(test.name);
  const bool usable =
      found != observation.end() && found->second.test == test && is_steady(found->second);
  return usable ? &found->second : nullptr;
}

/// Repeating a run serves to tell noise from impact. A run that agrees with all earlier runs of
/// the test shows neither, so those stand in for the repeats.
void adopt_agreeing_runs(TestRuns& runs, const Observation& earlier) {
  const TestRuns* steady = steady_runs_of(runs.test, earlier);
  if (steady != nullptr && is_steady(runs) && steady->verdict == runs.verdict &&
      *steady->traces.front() == *runs.traces.front()) {
    runs.traces = steady->traces;
    runs.runs = std::max(runs.runs, steady->runs);
  }
}

}  // namespace

std::string observe(Specimen& specimen) {
  const BuildResult& built = specimen.build();
  if (!built.failure.empty()) {
    return built.failure;
  }
  std::vector<std::string> tests(built.tests.size());
  std::ranges::transform(built.tests, tests.begin(), &TestCase::name);
  specimen.complete_runs(tests);
  return failure_to_trace(specimen.observation());
}

std::string observe_after(const Specimen& base, Specimen& head, const Matching& matching) {
  const BuildResult& built = head.build();
  if (!built.failure.empty() || !head.lab().settings.build.shortcuts) {
    return observe(head);
  }
  const Selection selection(head.lab().reader, base.sources(), head.sources(), matching,
                            base.observation());
  std::vector<std::string> reached;
  for (const TestCase& test : built.tests) {
    // A noisy test may reach other code next time, so only a steady one is passed over.
    const TestRuns* steady = steady_runs_of(test, base.observation());
    if (steady != nullptr && selection.reason_to_run(*steady).empty()) {
      head.observation()[test.name] = *steady;
    } else {
      reached.push_back(test.name);
    }
  }
  head.run(reached);
  for (const std::string& test : reached) {
    adopt_agreeing_runs(head.observation().at(test), base.observation());
  }
  return observe(head);
}

bool has_same_inputs(const Specimen& base, const Specimen& head) {
  const SourceReader& reader = head.lab().reader;
  const auto is_unread_prose = [&](const std::string& path) {
    return role_in_either(path, base.sources(), head.sources()) == Role::documentation &&
           !reader.may_be_built_in(head.sources(), path);
  };
  if (!std::ranges::all_of(differing_paths(base.sources().tree, head.sources().tree),
                           is_unread_prose)) {
    return false;
  }
  const TestEdits edits(reader, base.sources(), head.sources(), {&base.observation()});
  return std::ranges::all_of(base.observation(),
                             [&](const auto& test) { return edits.edit_of(test.second).empty(); });
}

}  // namespace impex::miner
