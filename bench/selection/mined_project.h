#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/test_choice.h"
#include "matcher/matcher.h"
#include "miner/patch/choice.h"
#include "store/observations.h"
#include "store/store.h"

namespace impex::miner {

struct TracedTree {
  std::shared_ptr<const Sources> sources;
  std::optional<Observation> seen;
};

/// A repository, and what was mined of it under the default settings.
struct MinedProject {
  Repository repository;
  store::Store store;
  std::map<std::string, store::StoredRevision> revisions = store.revisions();
  SourceReader reader{repository, matcher::source_analysis(), {}};

  /// Oldest first.
  std::vector<std::string> traced_commits() const {
    std::vector<std::string> commits = store.line();
    std::erase_if(commits, [&](const std::string& commit) {
      return !revisions.contains(commit) || !revisions.at(commit).base;
    });
    if (commits.empty()) {
      throw Error("the database holds no traced revision");
    }
    return commits;
  }

  TracedTree load(const std::string& commit) {
    return {reader.read(repository.tree(commit)),
            store::load_observation(store.database(), revisions.at(commit).observation)};
  }

  /// `listed` stands in for a build of `head`, and is asked only when `impex tests` would build.
  TestChoice choose(const TracedTree& base, const Sources& head, const Observation& listed) const {
    const auto list_tests = [&] {
      std::vector<TestCase> tests;
      for (const auto& [name, runs] : listed) {
        tests.push_back(runs.test);
      }
      return tests;
    };
    return choose_tests(reader, {*base.sources, head, base.seen, list_tests});
  }
};

/// Over the mined pairs, and over an edit to each function of the newest revision in turn.
void print_savings(MinedProject& project);

/// Over the newest `pairs` pairs. Returns how many tests changed and were not selected.
std::size_t print_misses(MinedProject& project, std::size_t pairs);

}  // namespace impex::miner
