#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "bench/selection/mined_project.h"
#include "builders/builder.h"
#include "core/encoding.h"
#include "miner/pairs/comparison.h"
#include "miner/pairs/noise.h"
#include "miner/patch/measured_patch.h"

namespace impex::miner {
namespace {

/// Mining itself carries over the traces of tests that are not selected, so its database cannot
/// show a miss. Here those tests are built and run after all.
class Audit {
 public:
  explicit Audit(MinedProject& project) : m_project(project) {}

  void note_noise(const PairRecord& pair) { m_noise.advance(pair); }

  void check(const PairRecord& pair) {
    const TracedTree base = m_project.load(pair.base);
    const TracedTree head = m_project.load(pair.commit);
    std::set<std::string> skipped;
    for (const auto& [test, runs] : *head.seen) {
      skipped.insert(test);
    }
    for (const TestChoice::Test& test : m_project.choose(base, *head.sources, *head.seen).tests) {
      if (test.is_selected()) {
        skipped.erase(test.test.name);
      }
    }
    ++m_pairs;
    if (skipped.empty()) {
      return;
    }
    ++m_narrowed_pairs;
    m_skipped += skipped.size();
    Specimen fresh({m_settings, m_project.reader, m_workshop}, head.sources->tree);
    build_or_explain(fresh, pair.commit);
    fresh.run({skipped.begin(), skipped.end()});
    fresh.complete_runs(changed_tests(base, fresh));
    for (const std::string& test : changed_tests(base, fresh)) {
      fmt::print("missed at {}: {}\n", pair.commit, printable(test));
      ++m_missed;
    }
  }

  std::size_t finish() const {
    fmt::print("pairs: {}; with a test skipped: {}; skipped tests run again: {}; missed: {}\n",
               m_pairs, m_narrowed_pairs, m_skipped, m_missed);
    return m_missed;
  }

 private:
  /// Those that are new, end differently, or run any code differently that is not known as noisy.
  std::vector<std::string> changed_tests(const TracedTree& base, const Specimen& fresh) const {
    const Correspondence units(base.sources->code, fresh.sources().code,
                               m_project.reader.match(*base.sources, fresh.sources()));
    std::set<UnitKey> quiet;
    for (const Program::Member& member : fresh.sources().code.members()) {
      if (!m_noise.contains(member.name)) {
        quiet.insert(unit_key(member));
      }
    }
    std::vector<std::string> changed;
    for (const auto& [test, newer] : fresh.observation()) {
      const auto older = base.seen->find(test);
      if (older == base.seen->end() || runs_differ(older->second, newer, units, quiet)) {
        changed.push_back(test);
      }
    }
    return changed;
  }

  static bool runs_differ(const TestRuns& older, const TestRuns& newer, const Correspondence& units,
                          const std::set<UnitKey>& quiet) {
    if (older.verdict != newer.verdict && !older.flaky && !newer.flaky) {
      return true;
    }
    if (!older.is_measured() || !newer.is_measured()) {
      return older.is_measured() != newer.is_measured();
    }
    const Trace& was = *older.traces.front();
    const Trace& is = *newer.traces.front();
    const auto is_removed = [&](const Trace::Part& p) { return !units.successor_of(p.unit); };
    const auto is_added = [&](const Trace::Part& p) { return !units.predecessor_of(p.unit); };
    return was.test_units != is.test_units || std::ranges::any_of(was.parts, is_removed) ||
           std::ranges::any_of(is.parts, is_added) ||
           std::ranges::any_of(compare_runs(older, newer, units).differing,
                               [&](UnitKey unit) { return quiet.contains(unit); });
  }

  MinedProject& m_project;
  Settings m_settings;
  /// That of the database, which holds the objects that mining compiled.
  fs::path m_cache = fs::absolute(m_project.store.database().path()).concat("-cache");
  Workshop m_workshop{m_project.repository, m_cache / "work/audit",
                      builders::builder_factory(m_settings.build, m_cache)};
  NoiseMemory m_noise;
  std::size_t m_pairs = 0;
  std::size_t m_narrowed_pairs = 0;
  std::size_t m_skipped = 0;
  std::size_t m_missed = 0;
};

}  // namespace

std::size_t print_misses(MinedProject& project, std::size_t pairs) {
  Audit audit(project);
  const std::vector<std::string> commits = project.traced_commits();
  for (std::size_t index = 0; index < commits.size(); ++index) {
    const PairRecord pair = project.store.pair(commits[index]);
    audit.note_noise(pair);
    if (!pair.base.empty() && commits.size() - index <= pairs) {
      audit.check(pair);
    }
  }
  return audit.finish();
}

}  // namespace impex::miner
