#include "base/store/derived_cache.h"

#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <fmt/format.h>

#include "base/history/method_states.h"
#include "base/store/binary.h"
#include "base/support/error.h"
#include "base/support/heap.h"
#include "base/support/mapped_file.h"
#include "base/support/seal.h"

namespace impex {

template <typename Archive, typename T>
void serialize(Archive& archive, PerLevel<T>& levels) {
  archive(levels.values);
}

template <typename Archive>
void serialize(Archive& archive, Identity& unit) {
  archive(unit.name, unit.file, unit.former_names, unit.exists);
}

template <typename Archive>
void serialize(Archive& archive, Change& change) {
  archive(change.unit, change.kind);
}

template <typename Archive>
void serialize(Archive& archive, Impact& impact) {
  archive(impact.unit, impact.difference);
}

template <typename Archive>
void serialize(Archive& archive, RunCall& call) {
  archive(call.callee, call.line, call.heat, call.uses_result);
}

template <typename Archive>
void serialize(Archive& archive, MethodState& state) {
  archive(state.unit, state.exists, state.is_declarations, state.identifier, state.calls,
          state.test_set, state.heat, state.branches, state.has_run_facts, state.run_calls,
          state.reads, state.writes, state.unrun_lines);
}

template <typename Archive>
void serialize(Archive& archive, UnmeasuredTests& group) {
  archive(group.reason, group.tests);
}

template <typename Archive>
void serialize(Archive& archive, VerdictChange& change) {
  archive(change.test, change.before, change.after, change.test_was_edited, change.stopped_in);
}

/// Without its Details.
template <typename Archive>
void serialize(Archive& archive, Pair& pair) {
  archive(pair.revision, pair.base, pair.changed, pair.impacted, pair.nondeterministic,
          pair.unsteady, pair.compared_tests, pair.replayed_tests, pair.replayed_witnesses,
          pair.verdicts, pair.reach_is_partial, pair.is_proven);
}

template <typename Archive>
void serialize(Archive& archive, Probe::Hit& hit) {
  archive(hit.method, hit.mutants);
}

template <typename Archive>
void serialize(Archive& archive, Probe& probe) {
  archive(probe.method, probe.revision, probe.mutants, probe.hits);
}

template <typename Archive>
void serialize(Archive& archive, Revision& revision) {
  Commit& commit = revision.commit;
  archive(commit.id, commit.parent, commit.time, commit.author, commit.subject,
          commit.subversion_revision, revision.status, revision.reason, revision.build_system,
          revision.tests);
}

/// Without its Details.
template <typename Archive>
void serialize(Archive& archive, History& history) {
  archive(history.units, history.tests, history.test_sets, history.symbols, history.revisions,
          history.pairs, history.probes, history.reach_is_partial);
}

}  // namespace impex

namespace impex::store {

template <typename Archive>
void serialize(Archive& archive, Checkpoint& checkpoint) {
  archive(checkpoint.revisions.length, checkpoint.revisions.digest, checkpoint.pairs.length,
          checkpoint.pairs.digest, checkpoint.noisy_units);
}

namespace {

/// A History takes over twice the room of its file, and a query indexes it.
constexpr std::size_t k_heap_per_cached_byte = 4;

/// What a prediction does not read, of a History that has its pairs already.
template <typename HistoryOrConst>
struct Details {
  HistoryOrConst& history;

  template <typename Archive>
  void serialize(Archive& archive) {
    archive(history.initial);
    for (auto& pair : history.pairs) {
      archive(pair.updates, pair.own_updates, pair.unmeasured);
      for (auto& change : pair.changed) {
        auto& edit = change.edit;
        archive(edit.tokens_removed, edit.tokens_added, edit.touches_control_flow,
                edit.touches_constant, edit.touches_signature, edit.calls_added, edit.calls_removed,
                edit.calls_within, edit.lines, edit.lines_within);
      }
      for (auto* impacts : {&pair.impacted, &pair.nondeterministic}) {
        for (auto& impact : *impacts) {
          archive(impact.tests);
        }
      }
    }
  }
};

/// Reads the file "history" into `history`, and then another into `states`.
template <typename States>
bool load_with_states(const fs::path& states_path, std::string_view key, History& history,
                      States& states) {
  const MappedFile main_file(states_path.parent_path() / "history");
  const MappedFile states_file(states_path);
  const std::optional<std::string_view> main_bytes = unsealed(main_file.bytes(), key);
  const std::optional<std::string_view> states_bytes = unsealed(states_file.bytes(), key);
  if (!main_bytes || !states_bytes) {
    return false;
  }
  expect_allocations(k_heap_per_cached_byte * (main_bytes->size() + states_bytes->size()));
  from_binary(*main_bytes, history);
  from_binary(*states_bytes, states);
  return true;
}

std::string build_stamp() {
  std::error_code ignored;
  const fs::path program = "/proc/self/exe";
  return fmt::format("{} {}", fs::file_size(program, ignored),
                     fs::last_write_time(program, ignored).time_since_epoch().count());
}

DerivedCache files_of_checkpoint(const fs::path& directory, Digest digest = 0) {
  return {directory / "checkpoint", std::to_string(digest)};
}

}  // namespace

DerivedCache::DerivedCache(fs::path directory, std::string_view key)
    : m_directory(std::move(directory)), m_key(fmt::format("{} {}", key, build_stamp())) {}

std::optional<std::string> DerivedCache::load(std::string_view name) const {
  return read_sealed(m_directory / name, m_key);
}

void DerivedCache::save(std::string_view name, std::string_view value) const {
  try {
    write_sealed(m_directory / name, value, m_key);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next query derives it again.
  }
}

std::optional<History> DerivedCache::load_history() const {
  History history;
  Details<History> states{history};
  const bool is_loaded = load_with_states(m_directory / "states", m_key, history, states);
  return is_loaded ? std::optional(std::move(history)) : std::nullopt;
}

void DerivedCache::save_history(const History& history) const {
  save("history", to_binary(history));
  save("states", to_binary(Details<const History>{history}));
}

std::optional<History> DerivedCache::load_history_with_newest_states() const {
  History history;
  const bool is_loaded =
      load_with_states(m_directory / "newest-states", m_key, history, history.initial);
  return is_loaded ? std::optional(std::move(history)) : std::nullopt;
}

void DerivedCache::save_newest_states(const History& history) const {
  std::vector<MethodState> newest;
  newest.reserve(history.units[Level::method].size());
  for (const MethodState* state : states_after(history, history.pairs.size())) {
    if (state != nullptr) {
      newest.push_back(*state);
    }
  }
  save("newest-states", to_binary(newest));
}

void save_checkpoint(const fs::path& directory, const Checkpoint& checkpoint,
                     const History& history) {
  files_of_checkpoint(directory, checkpoint.revisions.digest).save_history(history);
  files_of_checkpoint(directory).save("sources", to_binary(checkpoint));
}

std::optional<Checkpoint> load_checkpoint(const fs::path& directory) {
  std::optional<Checkpoint> checkpoint;
  if (const std::optional<std::string> bytes = files_of_checkpoint(directory).load("sources")) {
    from_binary(*bytes, checkpoint.emplace());
  }
  return checkpoint;
}

std::optional<History> load_history_at(const fs::path& directory, const Checkpoint& checkpoint) {
  return files_of_checkpoint(directory, checkpoint.revisions.digest).load_history();
}

}  // namespace impex::store
