#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/test_case.h"

namespace impex::builders {

/// One command of a test. Its paths are those inside the sandbox.
struct Step {
  std::vector<std::string> arguments;
  std::string directory;
  std::vector<std::string> variables;  ///< "NAME=value" sets one, and "NAME" unsets it.
  double timeout = 0;                  ///< The project's own limit, if it has one.

  auto operator<=>(const Step&) const = default;
};

/// How the project's test runner tells success. The patterns are extended regular expressions.
struct Expectation {
  bool should_fail = false;
  std::optional<int> skip_code;
  std::vector<std::string> pass_patterns;
  std::vector<std::string> fail_patterns;
  std::vector<std::string> skip_patterns;
};

/// All that is needed to run one test by itself.
struct TestSpec {
  TestCase test;
  Step step;
  std::vector<Step> before;  ///< Fixtures and other tests that it depends on. They are not traced.
  std::vector<Step> after;
  Expectation expectation;
  std::vector<std::string> resources;  ///< That no other test may use meanwhile.
  bool runs_alone = false;
};

Verdict judge(const Expectation& expectation, int exit_code, const std::string& output);

}  // namespace impex::builders
