#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/process.h"
#include "core/source.h"
#include "core/test_case.h"

namespace impex {

/// How often a stretch of code ran, as a weighted sum of its function's counters.
struct Region {
  enum class Kind { code, branch_taken, branch_not_taken };
  struct Term {
    std::uint32_t counter = 0;
    std::int32_t factor = 1;
  };

  Kind kind = Kind::code;
  Position begin;  ///< In the function's own file: code from a macro counts where it is used.
  Position end;
  std::vector<Term> terms;
};

/// A compiled function: one instantiation of a template, one lambda, one copy of a static inline.
struct CoveredFunction {
  std::string symbol;
  std::uint64_t layout = 0;  ///< Clang's structural hash: equal when the counters mean the same.
  std::string file;          ///< Relative to the revision's root.
  Position start;            ///< Of its first region.
  std::vector<Region> regions;
};

struct FunctionCounts {
  std::shared_ptr<const CoveredFunction> function;
  std::vector<std::uint64_t> counts;  ///< Summed over threads, processes and modules.
};

struct RunRequest {
  std::size_t test = 0;  ///< Index into BuildResult::tests.
  /// Seed 0 runs the test as it is. Any other moves the heap and the wall clock, so that code
  /// which depends on them shows up as noise.
  std::uint32_t seed = 0;
  Environment environment;
  double timeout = 0;  ///< In seconds; 0 for the test's usual limit.
};

struct RunResult {
  Verdict verdict = Verdict::passed;
  /// Why the counts cannot be used (time limit, no profile, a limit exceeded); empty if they can.
  std::string problem;
  std::vector<FunctionCounts> functions;  ///< Those that ran and lie in the revision's files.
  /// Last path components of the files that it opened, ran or looked for and of the directories
  /// that it listed, system files aside. Sorted.
  std::vector<std::string> opened;
  bool opened_is_known = true;  ///< False for a static program, which could have opened anything.
  std::string output;
  double seconds = 0;
  /// Known to the test as $IMPEX_RUN_DIR, for plug-ins to write to. It lasts as long as the call
  /// that delivers this result.
  std::filesystem::path directory;
};

/// A revision that does not build is an ordinary outcome, and no exception.
struct BuildResult {
  /// One line such as "build failed: cart.cpp:3:1: error: ...", or empty on success.
  std::string failure;
  std::string system;
  std::string log;
  std::vector<TestCase> tests;  ///< With unique names. Not empty on success.
};

/// Further flags for the compiler wrapper, such as a pass plug-in and its run-time library. They
/// may name files among the parts or in the work directory. Objects are cached, so a plug-in's only
/// output is the object, and its only inputs are the source, these values and the files they name.
struct Instrumentation {
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
  Environment environment;  ///< For the compiler.
};

/// Builds and runs whatever lies in `src/` of one work directory. The caller writes the sources,
/// and no build or test alters them. `builder/` beside them outlives the process as a cache. One
/// thread uses a builder at a time, but several builders may work at once.
class Builder {
 public:
  using Receiver = std::function<void(std::size_t request, RunResult result)>;

  virtual ~Builder() = default;

  /// `touched` may list paths that were written with their old size and time; other changes are
  /// noticed anyway. Faults of the machine (a full disk, a missing compiler) throw, since the
  /// revision is not to blame.
  virtual BuildResult build(const std::vector<std::string>& touched) = 0;

  /// Runs tests of the last build, several at once. Calls `receive` once for each request, one
  /// call at a time and in any order.
  virtual void run(std::span<const RunRequest> requests, const Receiver& receive) = 0;

  /// Relinks what these tests load with its functions and data at other addresses, as an unrelated
  /// edit might. Seed 0, or the next build, restores the usual layout.
  virtual void move_addresses(std::span<const std::size_t> tests, std::uint32_t seed) = 0;
};

using BuilderFactory = std::function<std::unique_ptr<Builder>(
    const std::filesystem::path& work_directory, const Instrumentation& instrumentation)>;

}  // namespace impex
