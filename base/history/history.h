#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/history/revision.h"
#include "base/traces/test_case.h"
#include "base/units/matching.h"

// The mined history as models and reports read it. It is derived from the stored observations:
// renames are followed, noise is filtered out, and names have become numbers.

namespace impex {

enum class Level : std::uint8_t { package, class_, file, method };

inline constexpr std::array k_levels = {Level::package, Level::class_, Level::file, Level::method};

std::string_view name_of(Level level);
std::optional<Level> level_named(std::string_view name);

template <typename T>
struct PerLevel {
  std::array<T, k_levels.size()> values{};

  T& operator[](Level level) { return values[static_cast<std::size_t>(level)]; }
  const T& operator[](Level level) const { return values[static_cast<std::size_t>(level)]; }
};

using UnitId = std::uint32_t;    ///< Index into History::units at one level.
using TestId = std::uint32_t;    ///< Index into History::tests.
using SymbolId = std::uint32_t;  ///< Index into History::symbols.

/// A package, class, file or method through all its renames.
struct Identity {
  std::string name;  ///< The newest.
  std::string file;  ///< The newest; for a package, empty.
  std::vector<std::string> former_names;
  bool exists = true;  ///< In the newest traced revision.
};

/// The units that hold a method at some time, the method itself included.
using Placement = PerLevel<UnitId>;

enum class ChangeKind { modified, added, removed };

std::string_view name_of(ChangeKind kind);

struct Change {
  Placement unit;
  ChangeKind kind = ChangeKind::modified;
  Edit edit;
};

/// A method that ran differently, or whose runs disagreed.
struct Impact {
  Placement unit;
  std::vector<TestId> tests;
  std::uint32_t difference = 0;  ///< Of an impact: its index in PairRecord::differences.
};

/// The calls of one method that the tests made from one line of another.
struct RunCall {
  UnitId callee = 0;
  std::uint32_t line = 0;  ///< From 0 at the caller's first.
  std::uint8_t heat = 0;   ///< The bit width of their number.
  bool uses_result = false;
};

/// What is known of a method from one revision on, until the next MethodState for it.
struct MethodState {
  Placement unit;
  bool exists = true;
  bool is_declarations = false;
  SymbolId identifier = 0;
  std::vector<SymbolId> calls;  ///< Guessed from its text.
  std::uint32_t test_set = 0;   ///< The tests that run it: index into History::test_sets.
  /// The bit width of its entry count, summed over all tests: coarse, so that it seldom changes.
  std::uint8_t heat = 0;
  std::uint8_t branches = 0;  ///< Its counters beyond the first, up to 255; 0 if it never ran.
  /// It ran while calls were recorded, so the rest is known. See UnitFacts.
  bool has_run_facts = false;
  std::vector<RunCall> run_calls;  ///< By line. Its calls of itself are left out.
  std::vector<SymbolId> reads;
  std::vector<SymbolId> writes;
  std::vector<std::uint32_t> unrun_lines;
};

/// Tests that could not be compared across a pair, for one reason.
struct UnmeasuredTests {
  std::string reason;
  std::vector<std::string> tests;
};

/// A test that ends differently on the two sides of a pair. Flaky ones are left out.
struct VerdictChange {
  std::string test;
  std::optional<Verdict> before;  ///< Empty for a new test that could not run on the older code.
  Verdict after = Verdict::passed;
  bool test_was_edited = false;
  std::string stopped_in;  ///< If it was cut short, the function in which; or empty.
};

/// A traced revision and the nearest earlier traced one. Lists are sorted by method.
struct Pair {
  std::size_t revision = 0;  ///< Index into History::revisions.
  std::size_t base = 0;
  std::vector<Change> changed;
  std::vector<Impact> impacted;
  std::vector<Impact> nondeterministic;
  /// The methods about which two runs disagreed, even if a steady counter shows an impact on them.
  std::vector<UnitId> unsteady;
  std::uint32_t compared_tests = 0;
  std::uint32_t replayed_tests = 0;                       ///< Of those compared.
  std::optional<std::vector<TestId>> replayed_witnesses;  ///< Sorted. See PairRecord.
  std::vector<UnmeasuredTests> unmeasured;
  std::vector<VerdictChange> verdicts;
  bool reach_is_partial = false;  ///< See PairRecord.
  bool is_proven = true;          ///< See PairRecord.
  /// Turns the state at the base into the state at the revision, so a prediction for this pair
  /// must not look at it.
  std::vector<MethodState> updates;
  /// If `updates` go on across commits that were not mined, those that end at the revision itself.
  std::optional<std::vector<MethodState>> own_updates;
};

/// What the mutants of one method did at one revision.
struct Probe {
  struct Hit {
    UnitId method = 0;
    std::uint32_t mutants = 0;  ///< How many made it run differently.
  };

  UnitId method = 0;
  std::size_t revision = 0;  ///< Index into History::revisions.
  std::uint32_t mutants = 0;
  std::vector<Hit> hits;
};

struct History {
  PerLevel<std::vector<Identity>> units;
  std::vector<std::string> tests;
  std::vector<std::vector<TestId>> test_sets;  ///< Each sorted; the first is the empty set.
  std::vector<std::string> symbols;            ///< Identifiers of functions, callees and data.
  std::vector<Revision> revisions;             ///< Oldest first, skipped ones included.
  std::vector<MethodState> initial;            ///< At the first traced revision.
  std::vector<Pair> pairs;                     ///< Oldest first.
  std::vector<Probe> probes;                   ///< Sorted by revision.
  bool reach_is_partial = false;               ///< At the newest traced revision; see PairRecord.

  const Identity& method(UnitId id) const { return units[Level::method][id]; }
  const Commit& commit_of(const Pair& pair) const { return revisions[pair.revision].commit; }
};

}  // namespace impex
