#include <cstdio>
#include <exception>

#include "bench/selection/mined_project.h"

namespace {

constexpr const char* k_usage = R"(Holds test selection against a mined history.
  selection savings REPOSITORY DATABASE        the share of tests and time skipped; builds nothing
  selection misses REPOSITORY DATABASE PAIRS   runs the skipped tests of the newest PAIRS pairs
)";

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool wants_savings = arguments.size() == 3 && arguments[0] == "savings";
  const bool wants_misses = arguments.size() == 4 && arguments[0] == "misses";
  if (!(wants_savings || wants_misses) || !impex::fs::exists(arguments[2])) {
    std::fputs(k_usage, stderr);
    return 2;
  }
  impex::miner::MinedProject project{impex::miner::Repository(arguments[1]),
                                     impex::store::Store(arguments[2])};
  if (wants_savings) {
    print_savings(project);
    return 0;
  }
  return print_misses(project, std::stoul(arguments[3])) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "selection: %s\n", error.what());
  return 1;
}
