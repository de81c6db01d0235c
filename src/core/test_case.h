#pragma once

#include <string>
#include <string_view>

namespace impex {

enum class Verdict { passed, failed, crashed, timed_out, skipped };

std::string_view name_of(Verdict verdict);

/// What one trace is taken of: a case of a test framework, or else a whole test program.
struct TestCase {
  std::string name;  ///< `Cart.Total`.
  /// Its command, directory, environment and fixtures as one text, the same in any work directory.
  /// Two tests with different recipes are different tests.
  std::string recipe;
  std::string runner_test;  ///< The name under which CTest or Meson runs it.
  std::string framework;    ///< gtest, doctest, catch2, or empty.
  std::string case_name;    ///< As the framework's filter wants it.
  std::string program;      ///< The executable or script, the same in any work directory.
  /// Fixtures or other tests run before it, so its trace can change though its own code did not.
  bool needs_other_tests = false;

  bool operator==(const TestCase&) const = default;
};

}  // namespace impex
