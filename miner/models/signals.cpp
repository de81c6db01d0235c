#include "miner/models/signals.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "miner/models/call_flow.h"
#include "miner/models/pairs.h"

namespace impex::models {
namespace {

constexpr std::size_t k_recent_changes = 30;
constexpr std::size_t k_recent_side_effects = 60;
constexpr std::size_t k_recent_probes = 100;
constexpr double k_fading = 0.95;
constexpr std::size_t k_small_project = 2000;

/// How likely the tests see an edit. A new test may run what none ran before.
double exposure(const Snapshot& code, UnitId method) {
  return code.tests_of(method).empty() ? 0.3 : 1;
}

Scores shares_among(std::span<const std::size_t> pairs, const Experience& past, double doubt) {
  double total = doubt;
  double weight = 1;
  std::vector<std::pair<std::size_t, double>> weighted;
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    if (!past.side_effects(*pair).empty()) {
      weighted.emplace_back(*pair, weight);
      total += weight;
      weight *= k_fading;
    }
  }
  Scores shares;
  for (const auto& [pair, part] : weighted) {
    for (const UnitId method : past.side_effects(pair)) {
      shares[method] += part / total;
    }
  }
  return shares;
}

Scores history_signal(const Snapshot& code, const Experience& past, const Patch& patch,
                      Level level) {
  Scores scores;
  std::unordered_set<UnitId> seen;
  for (const Target& target : patch.methods) {
    const UnitId holder = code.state_of(target.unit)->unit[level];
    if (seen.insert(holder).second) {
      const auto changes = newest(past.changes_of(level, holder), k_recent_changes);
      for (const auto& [method, share] : shares_among(changes, past, 1)) {
        scores.raise(method, share);
      }
    }
  }
  return scores;
}

Scores co_change_signal(const Snapshot& code, const Experience& past, const Patch& patch) {
  Scores scores;
  for (const Target& target : patch.methods) {
    const auto changes = newest(past.changes_of(Level::method, target.unit), k_recent_changes);
    Scores shares;
    for (const std::size_t pair : changes) {
      const auto& changed = code.history().pairs[pair].changed;
      if (changed.size() > 30) {
        continue;
      }
      for (const Change& change : changed) {
        shares[change.unit[Level::method]] += 1.0 / static_cast<double>(changes.size() + 1);
      }
    }
    for (const auto& [method, share] : shares) {
      scores.raise(method, share);
    }
  }
  return scores;
}

Scores probe_signal(const Snapshot& code, const Patch& patch) {
  Scores scores;
  for (const Target& target : patch.methods) {
    if (const Probe* probe = code.probe_of(target.unit)) {
      for (const Probe::Hit& hit : probe->hits) {
        scores.raise(hit.method, static_cast<double>(hit.mutants) / probe->mutants);
      }
    }
  }
  return scores;
}

Scores probe_popularity(const Snapshot& code) {
  Scores scores;
  const auto probes = newest(code.probes(), k_recent_probes);
  for (const Probe& probe : probes) {
    for (const Probe::Hit& hit : probe.hits) {
      scores[hit.method] += 1.0 / static_cast<double>(probes.size() + 2);
    }
  }
  return scores;
}

Scores calls_signal(const Snapshot& code, const Patch& patch,
                    std::vector<std::string> Edit::* calls) {
  Scores seeds;
  for (const Target& target : patch.methods) {
    seed_calls(seeds, code, code.state_of(target.unit), target.edit.*calls,
               exposure(code, target.unit));
  }
  return flow_to_callees(code, seeds);
}

Scores changed_calls_signal(const Snapshot& code, const Patch& patch) {
  Scores added;
  Scores removed;
  std::unordered_map<std::string_view, double> newly_called;
  for (const Target& target : patch.methods) {
    const MethodState& state = *code.state_of(target.unit);
    const double strength = exposure(code, target.unit);
    if (state.is_declarations) {
      continue;
    }
    seed_calls(added, code, &state, target.edit.calls_added, strength);
    seed_calls(removed, code, &state, target.edit.calls_removed, strength);
    if (target.removed) {
      seed_callees(removed, code, state, strength);
    }
    for (const std::string& identifier : target.edit.calls_added) {
      newly_called[identifier] = std::max(newly_called[identifier], strength);
    }
  }
  for (const Addition& addition : patch.additions) {
    const double strength = std::max(newly_called[addition.identifier], 0.3);
    seed_calls(added, code, nullptr, addition.calls, strength);
  }
  Scores seeds;
  for (const Scores* side : {&added, &removed}) {
    for (const auto& [method, strength] : *side) {
      seeds.raise(method, strength - 0.5 * std::min(added.get(method), removed.get(method)));
    }
  }
  return flow_to_callees(code, seeds);
}

Scores below(const Snapshot& code, const Scores& methods) {
  Scores seeds;
  for (const auto& [method, strength] : methods) {
    if (!code.state_of(method)->is_declarations) {
      seed_callees(seeds, code, *code.state_of(method), strength);
    }
  }
  return flow_to_callees(code, seeds);
}

Scores co_impact_signal(const Experience& past, const Scores& suspects) {
  Scores scores;
  double norm = 0;
  for (const auto& [method, strength] : suspects) {
    norm += strength * strength;
  }
  if (norm == 0) {
    return scores;
  }
  std::vector<std::pair<std::size_t, double>> similar;
  double total = 0.05;
  for (const std::size_t pair : newest(past.pairs_with_side_effects(), k_recent_side_effects)) {
    double overlap = 0;
    for (const UnitId method : past.side_effects(pair)) {
      overlap += suspects.get(method);
    }
    const double cosine =
        overlap / std::sqrt(norm * static_cast<double>(past.side_effects(pair).size()));
    if (cosine > 0) {
      similar.emplace_back(pair, std::pow(cosine, 3));
      total += similar.back().second;
    }
  }
  for (const auto& [pair, weight] : similar) {
    for (const UnitId method : past.side_effects(pair)) {
      scores[method] += weight / total;
    }
  }
  return scores;
}

Features<Omen> read_omens(const Snapshot& code, const Experience& past, const Patch& patch,
                          const std::vector<Evidence::Candidate>& candidates) {
  Features<Omen> omens;
  const auto raise = [&](Omen omen, double value) { omens[omen] = std::max(omens[omen], value); };
  double tested = 0;
  double tokens = 0;
  for (const Target& target : patch.methods) {
    raise(Omen::declarations, code.state_of(target.unit)->is_declarations ? 1 : 0);
    if (!code.tests_of(target.unit).empty()) {
      ++tested;
      tokens += target.edit.tokens_added + target.edit.tokens_removed;
      raise(Omen::control_flow, target.edit.touches_control_flow ? 1 : 0);
    }
    const auto changes = newest(past.changes_of(Level::method, target.unit), k_recent_changes);
    const auto felt = std::ranges::count_if(
        changes, [&](std::size_t pair) { return !past.side_effects(pair).empty(); });
    raise(Omen::history, static_cast<double>(felt) / static_cast<double>(changes.size() + 1));
  }
  for (const Evidence::Candidate& candidate : candidates) {
    raise(Omen::probes, candidate.signals[Signal::probes]);
    raise(Omen::changed_calls, candidate.signals[Signal::changed_calls]);
  }
  raise(Omen::bias, 1);
  raise(Omen::tested, tested > 0 ? 1 : 0);
  raise(Omen::breadth, tested / (tested + 4));
  raise(Omen::size, tokens / (tokens + 30));
  return omens;
}

void add_test_signals(const Snapshot& code, const Patch& patch,
                      std::vector<Evidence::Candidate>& candidates) {
  std::vector<bool> runs_patch(code.history().tests.size());
  double patch_tests = 0;
  for (const Target& target : patch.methods) {
    for (const TestId test : code.tests_of(target.unit)) {
      patch_tests += runs_patch[test] ? 0 : 1;
      runs_patch[test] = true;
    }
  }
  for (auto& [method, signals] : candidates) {
    const auto tests = code.tests_of(method);
    const auto shared = static_cast<double>(
        std::ranges::count_if(tests, [&](TestId test) { return runs_patch[test]; }));
    signals[Signal::tested] = tests.empty() ? 0 : 1;
    if (shared > 0) {
      signals[Signal::shared_tests] = shared / patch_tests;
      signals[Signal::own_tests] = shared / static_cast<double>(tests.size());
    }
  }
}

}  // namespace

std::string_view name_of(Signal signal) {
  static constexpr std::array k_names = {
      "bias",         "history",      "class_history", "file_history",  "popular",
      "co_change",    "probes",       "probe_hit",     "probe_popular", "changed_calls",
      "edited_calls", "later_calls",  "callees",       "callers",       "siblings",
      "co_impact",    "shared_tests", "own_tests",     "tested",        "noisy"};
  static_assert(k_names.size() == static_cast<std::size_t>(Signal::count));
  return k_names.at(static_cast<std::size_t>(signal));
}

Evidence gather_evidence(const Snapshot& code, const Experience& past, const Patch& patch) {
  Scores edited;
  for (const Target& target : patch.methods) {
    edited[target.unit] = exposure(code, target.unit);
  }

  Evidence evidence;
  UnitMap<std::size_t> places;
  const auto note = [&](UnitId method, Signal signal, double value) {
    const MethodState* state = code.state_of(method);
    if (state == nullptr || state->is_declarations || edited.get(method) > 0) {
      return;
    }
    std::size_t& place = places[method];
    if (place == 0) {
      evidence.candidates.push_back({.method = method});
      evidence.candidates.back().signals[Signal::bias] = 1;
      place = evidence.candidates.size();
    }
    evidence.candidates[place - 1].signals[signal] = value;
  };
  const auto note_all = [&](Signal signal, const Scores& scores) {
    for (const auto& [method, score] : scores) {
      note(method, signal, score);
    }
  };

  note_all(Signal::history, history_signal(code, past, patch, Level::method));
  note_all(Signal::class_history, history_signal(code, past, patch, Level::class_));
  note_all(Signal::file_history, history_signal(code, past, patch, Level::file));
  note_all(Signal::popular,
           shares_among(newest(past.pairs_with_side_effects(), k_recent_side_effects), past, 2));
  note_all(Signal::co_change, co_change_signal(code, past, patch));
  for (const auto& [method, share] : probe_signal(code, patch)) {
    note(method, Signal::probes, share);
    note(method, Signal::probe_hit, 1);
  }
  note_all(Signal::probe_popular, probe_popularity(code));
  note_all(Signal::changed_calls, changed_calls_signal(code, patch));
  note_all(Signal::edited_calls, calls_signal(code, patch, &Edit::calls_within));
  note_all(Signal::later_calls, calls_signal(code, patch, &Edit::calls_after));
  note_all(Signal::callees, below(code, edited));
  Scores callers;
  for (const auto& [method, strength] : flow_to_callers(code, edited)) {
    if (edited.get(method) == 0) {
      callers[method] = 2 * strength;
    }
  }
  note_all(Signal::callers, callers);
  note_all(Signal::siblings, below(code, callers));

  Scores suspects;
  for (const auto& [method, signals] : evidence.candidates) {
    suspects[method] =
        std::max({signals[Signal::changed_calls], signals[Signal::probes],
                  0.5 * signals[Signal::edited_calls], 0.2 * signals[Signal::callees]});
  }
  note_all(Signal::co_impact, co_impact_signal(past, suspects));

  if (code.count(Level::method) <= k_small_project) {
    for (UnitId method = 0; method < code.history().units[Level::method].size(); ++method) {
      if (!code.tests_of(method).empty()) {
        note(method, Signal::tested, 1);
      }
    }
  }
  for (const Impact& noise : past.noisy_methods()) {
    note(noise.unit[Level::method], Signal::noisy, 1);
  }
  add_test_signals(code, patch, evidence.candidates);
  evidence.omens = read_omens(code, past, patch, evidence.candidates);
  return evidence;
}

}  // namespace impex::models
