#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/observation.h"
#include "core/test_choice.h"
#include "miner/lab/sources.h"

namespace impex::miner {

struct ChoiceRequest {
  const Sources& before;
  const Sources& after;
  const std::optional<Observation>& seen_before;  ///< Empty if the older side was never traced.
  /// Gives the tests of the newer side, which takes a build. It is called only when they may not be
  /// those of the older side.
  std::function<std::vector<TestCase>()> list_tests;
  bool needs_names_of_all = true;  ///< Whether to list the tests even if every one has to run.
};

/// Runs no test. The caller fills in the two commits.
TestChoice choose_tests(const SourceReader& reader, const ChoiceRequest& request);

}  // namespace impex::miner
