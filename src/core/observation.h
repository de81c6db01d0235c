#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/digest.h"
#include "core/test_case.h"

namespace impex {

/// The digest of a unit's name in its revision.
using UnitKey = Digest;

/// The counters of one run of one test, by unit. What did not run is left out.
struct Trace {
  /// All compiled copies of one body that share a counter layout, summed.
  struct Part {
    UnitKey unit = 0;
    std::uint32_t body = 0;  ///< 0 for the function itself, N for its Nth lambda.
    Digest layout = 0;
    std::uint32_t size = 0;

    auto operator<=>(const Part&) const = default;
  };

  std::vector<Part> parts;            ///< Sorted.
  std::vector<std::uint64_t> counts;  ///< Those of each part in turn.
  std::vector<UnitKey> test_units;    ///< The functions of test files that ran. Sorted.

  bool operator==(const Trace&) const = default;
};

/// All that was seen of one test at one revision.
struct TestRuns {
  TestCase test;
  Verdict verdict = Verdict::passed;  ///< Of the first run.
  bool flaky = false;                 ///< Another run ended differently.
  std::string problem;                ///< Why it counts as not measured; empty if it was.
  std::uint32_t runs = 0;
  std::vector<std::shared_ptr<const Trace>> traces;  ///< The distinct ones, the first run's first.
  std::vector<std::string> opened;                   ///< See RunResult::opened.
  double seconds = 0;                                ///< Of the first run.

  bool is_measured() const { return problem.empty() && !traces.empty(); }
};

/// By test name.
using Observation = std::map<std::string, TestRuns>;

}  // namespace impex
