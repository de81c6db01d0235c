#include "miner/history/history_builder.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/history/method_states.h"

namespace impex::miner {
namespace {

constexpr std::array k_containers = {Level::package, Level::class_, Level::file};

std::uint32_t intern(const std::string& name, std::unordered_map<std::string, std::uint32_t>& ids,
                     std::vector<std::string>& names) {
  const auto [found, is_new] = ids.try_emplace(name, names.size());
  if (is_new) {
    names.push_back(name);
  }
  return found->second;
}

std::unordered_map<std::string, std::uint32_t> ids_by_name(const std::vector<std::string>& names) {
  std::unordered_map<std::string, std::uint32_t> ids(names.size());
  for (std::uint32_t id = 0; id < names.size(); ++id) {
    ids.emplace(names[id], id);
  }
  return ids;
}

Digest digest_of_test_set(const std::vector<TestId>& tests) {
  return digest_of(
      std::string_view(reinterpret_cast<const char*>(tests.data()), tests.size() * sizeof(TestId)));
}

/// Of a method that has been named, but never placed.
MethodState absent_method(UnitId id) {
  MethodState state{.exists = false};
  state.unit[Level::method] = id;
  return state;
}

template <typename Entry>
void sort_by_method(std::vector<Entry>& entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.unit[Level::method]; });
}

std::vector<TestId> translate(const std::vector<TestIndex>& indices,
                              const std::vector<TestId>& ids) {
  std::vector<TestId> tests(indices.size());
  std::ranges::transform(indices, tests.begin(), [&](TestIndex index) { return ids.at(index); });
  std::ranges::sort(tests);
  return tests;
}

/// A base that was traced again may have had units that its own record lacks. They count as added,
/// since models look up at the base whatever was modified or removed.
ChangeKind kind_of(const UnitEvent& event, bool existed) {
  if (event.old_name.empty() || !existed) {
    return ChangeKind::added;
  }
  return event.new_name.empty() ? ChangeKind::removed : ChangeKind::modified;
}

}  // namespace

HistoryBuilder::HistoryBuilder(bool packages_are_namespaces, History history, NoiseMemory noise)
    : m_packages_are_namespaces(packages_are_namespaces),
      m_history(std::move(history)),
      m_noise(std::move(noise)),
      m_test_ids(ids_by_name(m_history.tests)),
      m_symbol_ids(ids_by_name(m_history.symbols)),
      m_test_set_ids(m_history.test_sets.size()) {
  for (const Level level : k_levels) {
    m_identities.emplace_back(m_history.units[level]);
  }
  restore_methods();
  for (std::size_t index = 0; index < m_history.revisions.size(); ++index) {
    if (m_history.revisions[index].status != RevisionStatus::skipped) {
      m_last_traced = index;
    }
  }
  for (std::uint32_t id = 0; id < m_history.test_sets.size(); ++id) {
    m_test_set_ids.emplace(digest_of_test_set(m_history.test_sets[id]), id);
  }
  test_set_id({});
}

void HistoryBuilder::restore_methods() {
  const std::vector<const MethodState*> states = states_after(m_history, m_history.pairs.size());
  m_methods.reserve(states.size());
  for (UnitId id = 0; id < states.size(); ++id) {
    const MethodState& method =
        m_methods.emplace_back(states[id] != nullptr ? *states[id] : absent_method(id));
    if (method.exists) {
      for (const Level level : k_levels) {
        identities(level).add_member(method.unit[level]);
      }
    }
  }
}

void HistoryBuilder::add_skipped(const Revision& revision) {
  m_history.revisions.push_back(revision);
}

void HistoryBuilder::add_traced(const Revision& revision, const PairRecord& record) {
  m_history.revisions.push_back(revision);
  m_noise.advance(record);
  m_history.reach_is_partial = record.reach_is_partial;
  if (record.base.empty()) {
    start_stretch(record);
  } else {
    add_pair(record);
  }
  m_last_traced = m_history.revisions.size() - 1;
}

void HistoryBuilder::add_probe(const ProbeRecord& record) {
  Identities& methods = identities(Level::method);
  if (!methods.exists(record.unit)) {
    return;
  }
  Probe& probe = m_history.probes.emplace_back(Probe{
      .method = methods.id_of(record.unit), .revision = m_last_traced, .mutants = record.mutants});
  for (const ProbeRecord::Hit& hit : record.hits) {
    if (methods.exists(hit.unit)) {
      probe.hits.push_back({methods.id_of(hit.unit), hit.mutants});
    }
  }
}

/// Across commits that were not mined, names are all that tells which unit is which.
void HistoryBuilder::start_stretch(const PairRecord& record) {
  for (MethodState& method : m_methods) {
    remove(method);
  }
  const std::vector<TestId> tests = test_ids(record);
  // A state names its callees, which may come later.
  for (const UnitEvent& event : record.events) {
    method_named(event.new_name);
  }
  for (const UnitEvent& event : record.events) {
    apply_event(method_named(event.new_name).unit[Level::method], event, tests);
  }
  if (!m_history.pairs.empty() && !m_history.pairs.back().own_updates) {
    m_history.pairs.back().own_updates = m_history.pairs.back().updates;
  }
  // Either list is read just before the next pair, which is where this state is needed.
  (m_history.pairs.empty() ? m_history.initial : m_history.pairs.back().updates) = m_methods;
}

void HistoryBuilder::add_pair(const PairRecord& record) {
  Pair pair{.revision = m_history.revisions.size() - 1,
            .base = m_last_traced,
            .compared_tests = record.compared_tests,
            .replayed_tests = record.replayed_tests,
            .unmeasured = record.unmeasured,
            .verdicts = record.verdicts,
            .reach_is_partial = record.reach_is_partial,
            .is_proven = record.is_proven};

  const std::vector<TestId> tests = test_ids(record);
  if (record.replayed_witnesses) {
    pair.replayed_witnesses = translate(*record.replayed_witnesses, tests);
  }
  const std::vector<UnitId> methods = follow_renames(record);
  std::set<UnitId> updated(methods.begin(), methods.end());
  std::vector<bool> existed(methods.size());
  for (std::size_t i = 0; i < methods.size(); ++i) {
    existed[i] = m_methods[methods[i]].exists;
  }
  if (record.restates_all) {
    for (MethodState& method : m_methods) {
      remove(method);
      updated.insert(method.unit[Level::method]);
    }
  }
  for (std::size_t i = 0; i < record.events.size(); ++i) {
    const UnitEvent& event = record.events[i];
    apply_event(methods[i], event, tests);
    if (event.edit && (existed[i] || m_methods[methods[i]].exists)) {
      pair.changed.push_back({m_methods[methods[i]].unit, kind_of(event, existed[i]), *event.edit});
    }
  }
  for (const UnitId method : updated) {
    pair.updates.push_back(m_methods[method]);
  }
  judge_differences(record, tests, pair);
  sort_by_method(pair.changed);
  sort_by_method(pair.impacted);
  sort_by_method(pair.nondeterministic);
  m_history.pairs.push_back(std::move(pair));
}

/// Returns the method of each event.
std::vector<UnitId> HistoryBuilder::follow_renames(const PairRecord& record) {
  for (const Level level : k_containers) {
    follow_container_renames(level, record);
  }
  std::vector<UnitId> methods(record.events.size());
  std::vector<std::pair<UnitId, std::string>> new_names;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    const UnitEvent& event = record.events[i];
    if (!event.old_name.empty()) {
      methods[i] = method_named(event.old_name).unit[Level::method];
      if (!event.new_name.empty() && event.new_name != event.old_name) {
        new_names.emplace_back(methods[i], event.new_name);
      }
    }
  }
  identities(Level::method).rename(new_names);
  for (std::size_t i = 0; i < methods.size(); ++i) {
    if (record.events[i].old_name.empty()) {
      methods[i] = method_named(record.events[i].new_name).unit[Level::method];
    }
  }
  return methods;
}

/// A container was renamed if it is left empty and at least half of it went to one new name.
void HistoryBuilder::follow_container_renames(Level level, const PairRecord& record) {
  std::map<UnitId, std::size_t> leavers;
  std::map<UnitId, std::map<std::string, std::size_t>> destinations;
  for (const UnitEvent& event : record.events) {
    if (event.old_name.empty() || !method_named(event.old_name).exists) {
      continue;
    }
    const UnitId container = method_named(event.old_name).unit[level];
    if (event.new_name.empty()) {
      ++leavers[container];
    } else if (event.state) {
      const std::string destination =
          container_name(level, *event.state, m_packages_are_namespaces);
      if (destination != m_history.units[level][container].name) {
        ++leavers[container];
        ++destinations[container][destination];
      }
    }
  }

  std::vector<std::pair<UnitId, std::string>> new_names;
  std::set<std::string> claimed;
  for (const auto& [container, counts] : destinations) {
    const auto& [name, movers] =
        *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const std::size_t members = identities(level).members(container);
    if (leavers[container] == members && 2 * movers >= members && !identities(level).exists(name) &&
        claimed.insert(name).second) {
      new_names.emplace_back(container, name);
    }
  }
  identities(level).rename(new_names);
}

void HistoryBuilder::apply_event(UnitId method, const UnitEvent& event,
                                 const std::vector<TestId>& tests) {
  MethodState& state = m_methods[method];
  if (event.new_name.empty()) {
    remove(state);
    return;
  }
  if (event.state) {
    place(state, *event.state);
  }
  if (!event.tests_gained.empty() || !event.tests_lost.empty()) {
    std::vector<TestId> kept;
    std::ranges::set_difference(m_history.test_sets[state.test_set],
                                translate(event.tests_lost, tests), std::back_inserter(kept));
    std::vector<TestId> now;
    std::ranges::set_union(kept, translate(event.tests_gained, tests), std::back_inserter(now));
    state.test_set = test_set_id(std::move(now));
  }
}

void HistoryBuilder::place(MethodState& method, const UnitState& state) {
  const std::uint32_t test_set = method.test_set;
  remove(method);
  method.exists = true;
  method.test_set = test_set;
  method.is_declarations = state.identifier == k_declarations;
  method.identifier = symbol_id(state.identifier);
  method.heat = state.heat;
  method.branches = state.branches;
  for (const std::string& callee : state.calls) {
    method.calls.push_back(symbol_id(callee));
  }
  if (state.run) {
    add_run_facts(method, *state.run);
  }
  for (const Level level : k_containers) {
    method.unit[level] =
        identities(level).id_of(container_name(level, state, m_packages_are_namespaces));
  }
  for (const Level level : k_levels) {
    identities(level).add_member(method.unit[level]);
    Identity& unit = m_history.units[level][method.unit[level]];
    // A class lives where it is declared, wherever its methods are defined.
    const bool tells_file = level != Level::class_ || method.is_declarations || unit.file.empty() ||
                            state.class_name == state.file;
    if (level != Level::package && tells_file) {
      unit.file = state.file;
    }
  }
}

void HistoryBuilder::add_run_facts(MethodState& method, const RunFacts& run) {
  method.has_run_facts = true;
  for (const RunFacts::Call& call : run.calls) {
    if (const std::optional<UnitId> callee = identities(Level::method).find(call.callee)) {
      method.run_calls.push_back({*callee, call.line, call.heat, call.uses_result});
    }
  }
  const auto id_of = [this](const std::string& name) { return symbol_id(name); };
  std::ranges::transform(run.reads, std::back_inserter(method.reads), id_of);
  std::ranges::transform(run.writes, std::back_inserter(method.writes), id_of);
  method.unrun_lines = run.unrun_lines;
}

void HistoryBuilder::remove(MethodState& method) {
  if (std::exchange(method.exists, false)) {
    for (const Level level : k_levels) {
      identities(level).remove_member(method.unit[level]);
    }
  }
  method = {.unit = method.unit,
            .exists = false,
            .is_declarations = method.is_declarations,
            .identifier = method.identifier,
            .heat = method.heat,
            .branches = method.branches};
}

void HistoryBuilder::judge_differences(const PairRecord& record, const std::vector<TestId>& tests,
                                       Pair& pair) {
  const ImpactsAndNoise judgement = m_noise.judge(record);
  for (std::uint32_t index = 0; index < record.differences.size(); ++index) {
    const std::string& unit = record.differences[index].unit;
    if (const auto under = judgement.impacted.find(unit); under != judgement.impacted.end()) {
      pair.impacted.push_back({method_named(unit).unit, translate(under->second, tests), index});
    }
  }
  for (const auto& [unit, under] : judgement.set_aside) {
    pair.nondeterministic.push_back({method_named(unit).unit, translate(under, tests)});
  }
  for (const Noise& noise : record.noise) {
    pair.unsteady.push_back(method_named(noise.unit).unit[Level::method]);
  }
  std::ranges::sort(pair.unsteady);
}

MethodState& HistoryBuilder::method_named(const std::string& name) {
  const UnitId id = identities(Level::method).id_of(name);
  if (id == m_methods.size()) {
    m_methods.push_back(absent_method(id));
  }
  return m_methods[id];
}

std::vector<TestId> HistoryBuilder::test_ids(const PairRecord& record) {
  std::vector<TestId> ids(record.tests.size());
  std::ranges::transform(record.tests, ids.begin(), [&](const std::string& name) {
    return intern(name, m_test_ids, m_history.tests);
  });
  return ids;
}

std::uint32_t HistoryBuilder::test_set_id(std::vector<TestId> tests) {
  const Digest digest = digest_of_test_set(tests);
  for (auto [known, end] = m_test_set_ids.equal_range(digest); known != end; ++known) {
    if (m_history.test_sets[known->second] == tests) {
      return known->second;
    }
  }
  m_history.test_sets.push_back(std::move(tests));
  return m_test_set_ids.emplace(digest, m_history.test_sets.size() - 1)->second;
}

SymbolId HistoryBuilder::symbol_id(const std::string& identifier) {
  return intern(identifier, m_symbol_ids, m_history.symbols);
}

}  // namespace impex::miner
