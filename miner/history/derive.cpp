#include "miner/history/derive.h"

#include <algorithm>

#include "miner/history/history_builder.h"

namespace impex::miner {
namespace {

/// Follows the bases back from the newest revision. A revision that a retry has just traced is
/// left out until the pair after it has been redone.
std::vector<store::StoredRevision> chained_revisions(const store::Store& store) {
  const std::map<std::string, store::StoredRevision> stored = store.revisions();
  std::vector<std::string> newest_first = store.line();
  std::ranges::reverse(newest_first);

  std::vector<store::StoredRevision> chain;
  std::string awaited_base;
  for (const std::string& commit : newest_first) {
    const auto found = stored.find(commit);
    if (found == stored.end()) {
      continue;
    }
    if (!found->second.base) {
      chain.push_back(found->second);
    } else if (awaited_base.empty() || commit == awaited_base) {
      chain.push_back(found->second);
      awaited_base = *found->second.base;
    }
  }
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace

History derive_history(const store::Store& store, const Settings& settings) {
  const store::Transaction snapshot(store.database(), store::Transaction::Kind::read);
  std::map<std::string, std::vector<ProbeRecord>> probes;
  for (ProbeRecord& probe : store.probes()) {
    probes[probe.commit].push_back(std::move(probe));
  }

  HistoryBuilder builder(settings.packages_are_namespaces);
  for (const store::StoredRevision& stored : chained_revisions(store)) {
    const std::string& commit = stored.revision.commit.id;
    if (!stored.base) {
      builder.add_skipped(stored.revision);
      continue;
    }
    builder.add_traced(stored.revision, store.pair(commit));
    for (const ProbeRecord& probe : probes[commit]) {
      builder.add_probe(probe);
    }
  }
  return std::move(builder).finish();
}

}  // namespace impex::miner
