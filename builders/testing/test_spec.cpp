#include "builders/testing/test_spec.h"

#include <algorithm>
#include <csignal>

#include <regex.h>

namespace impex::builders {
namespace {

bool matches_any(const std::vector<std::string>& patterns, const std::string& text) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
      return false;
    }
    const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
    regfree(&compiled);
    return found;
  });
}

}  // namespace

Verdict judge(const Expectation& expectation, int exit_code, const std::string& output) {
  if (expectation.skip_code == exit_code || matches_any(expectation.skip_patterns, output)) {
    return Verdict::skipped;
  }
  if (exit_code > 128 && exit_code <= 128 + SIGSYS) {
    return Verdict::crashed;
  }
  const bool succeeded = expectation.pass_patterns.empty()
                             ? exit_code == 0
                             : matches_any(expectation.pass_patterns, output);
  const bool passed = succeeded && !matches_any(expectation.fail_patterns, output);
  return passed != expectation.should_fail ? Verdict::passed : Verdict::failed;
}

}  // namespace impex::builders
