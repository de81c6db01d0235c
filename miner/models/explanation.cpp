#include "miner/models/explanation.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/text.h"

namespace impex::models {
namespace {

struct Argument {
  Source source = Source::history;
  std::string text;
  double strength = 0;
};

std::string probe_result(const Grounds& grounds, const Snapshot& code) {
  std::uint32_t hits = 0;
  std::uint32_t mutants = 1;
  for (const Target& target : grounds.patch->methods) {
    const Probe* probe = code.probe_of(target.unit);
    if (probe == nullptr) {
      continue;
    }
    const auto hit = std::ranges::find(probe->hits, grounds.method, &Probe::Hit::method);
    if (hit != probe->hits.end() && hit->mutants * mutants > hits * probe->mutants) {
      hits = hit->mutants;
      mutants = probe->mutants;
    }
  }
  return fmt::format("moved by {} of {}", hits, count_of(mutants, "mutant"));
}

Argument argument_from(Signal signal, const Grounds& grounds, const Snapshot& code) {
  switch (signal) {
    case Signal::history:
      return {Source::history, "impacted by earlier changes here"};
    case Signal::class_history:
    case Signal::file_history:
      return {Source::history, "impacted by changes nearby"};
    case Signal::popular:
      return {Source::popular, "often impacted"};
    case Signal::probes:
    case Signal::probe_hit:
      return {Source::probes, probe_result(grounds, code)};
    case Signal::changed_calls:
      return {Source::edit, "behind an added or removed call"};
    case Signal::edited_calls:
      return {Source::edit, "behind a call in the edited lines"};
    case Signal::later_calls:
      return {Source::edit, "behind a call after the edit"};
    case Signal::callees:
      return {Source::call_graph, "called from the changed code"};
    case Signal::callers:
      return {Source::call_graph, "calls the changed code"};
    case Signal::siblings:
      return {Source::call_graph, "shares a caller with the changed code"};
    case Signal::co_impact:
      return {Source::co_impact, "moves with other likely impacts"};
    case Signal::shared_tests:
      return {Source::tests, "run by the same tests"};
    default:
      return {};
  }
}

/// Strongest first, and one for each source.
std::vector<Argument> arguments_from(const Grounds& grounds, const Snapshot& code,
                                     const Weights& weights) {
  constexpr double k_least_strength = 0.05;
  std::vector<Argument> arguments;
  for (std::size_t index = 0; index < weights.signals.values.size(); ++index) {
    const double strength = weights.signals.values[index] * grounds.signals.values[index];
    if (strength < k_least_strength) {
      continue;
    }
    Argument argument = argument_from(static_cast<Signal>(index), grounds, code);
    argument.strength = strength;
    const auto same = std::ranges::find(arguments, argument.source, &Argument::source);
    if (argument.text.empty()) {
      continue;
    }
    if (same == arguments.end()) {
      arguments.push_back(std::move(argument));
    } else if (strength > same->strength) {
      *same = std::move(argument);
    }
  }
  std::ranges::sort(arguments, std::greater{}, &Argument::strength);
  return arguments;
}

}  // namespace

bool explain(Prediction& prediction, const Grounds& grounds, const Snapshot& code,
             const Weights& weights) {
  const std::vector<Argument> arguments =
      grounds.is_edited ? std::vector<Argument>{{Source::edit, "changed itself, and run by tests"}}
                        : arguments_from(grounds, code, weights);
  const bool was_impacted = !prediction.pairs.empty();
  prediction.sources.clear();
  for (const Argument& argument : arguments) {
    prediction.sources.push_back(argument.source);
  }
  if (was_impacted && std::ranges::count(prediction.sources, Source::history) == 0) {
    prediction.sources.push_back(Source::history);
  }
  if (!arguments.empty()) {
    prediction.reason = arguments[0].text;
  }
  if (arguments.size() > 1) {
    prediction.reason += "; " + arguments[1].text;
  }
  return !prediction.sources.empty();
}

}  // namespace impex::models
