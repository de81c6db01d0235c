#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/traces/builder.h"
#include "builders/parts/accesses.h"
#include "builders/parts/slots.h"
#include "builders/sandbox/mirror.h"
#include "builders/sandbox/sandbox.h"
#include "builders/workspace/breakage.h"
#include "builders/workspace/factory_options.h"
#include "builders/workspace/source_copy.h"
#include "builders/workspace/toolchain.h"

namespace impex::builders {

/// What the builders of one factory have in common.
struct SharedState {
  explicit SharedState(BuildSettings given) : settings(std::move(given)) {}

  BuildSettings settings;
  FactoryOptions options;
  fs::path cache;
  Toolchain tools;
  Sandbox sandbox{settings};
  std::mutex cache_mutex;
  std::mutex first_configure;
  std::mutex unconfined_tests;  ///< Those that share the machine's /tmp or its ports.
  std::once_flag overlay_trial;
  bool has_overlays = false;
};

/// One file or directory, as we see it and as builds and tests do.
struct Place {
  fs::path host;
  fs::path inside;

  Place operator/(const fs::path& name) const { return {host / name, inside / name}; }
};

enum class Stage {
  configure,
  compile,  ///< Or a user's command, which may also configure.
  link,
  test,  ///< Its writes are thrown away.
};

/// What a test gets beyond the usual. Tests with either have to take turns.
struct Allowance {
  bool disk = false;  ///< It writes to a copy of the built tree, and not to an overlay in memory.
  bool network = false;

  auto operator<=>(const Allowance&) const = default;
};

/// The directories of one builder, and the way that programs are run in them. In the sandbox every
/// work directory has the same path, so objects cached for one serve the others.
class Workspace {
 public:
  Workspace(std::shared_ptr<SharedState> shared, const fs::path& directory,
            Instrumentation instrumentation);
  ~Workspace();

  SharedState& shared() const { return *m_shared; }
  const BuildSettings& settings() const { return m_shared->settings; }
  const Sandbox& sandbox() const { return m_shared->sandbox; }
  SourceCopy& sources() { return m_sources; }
  const SourceCopy& sources() const { return m_sources; }

  Place own() const { return m_root / "builder"; }
  const Place& work() const { return m_work; }  ///< All that a build can write to.
  Place source() const { return work() / "src"; }
  Place project() const;  ///< Where in source() the build files are.
  void set_project(std::string folder) { m_project = std::move(folder); }
  Place build() const { return work() / "build"; }
  Place scratch() const { return work() / "scratch"; }  ///< The compiler wrapper's.
  Place runs() const { return own() / "runs"; }

  /// Whether the revision has this file in project().
  bool has_file(const std::string& name) const;
  fs::path to_host(const fs::path& inside) const;
  /// The name of FileInput::path for a normal, absolute path that a build or test sees.
  std::string name_of(const std::string& inside) const;
  fs::path host_of(const std::string& name) const;
  /// Text with each path in the work directory as a build or test sees it.
  std::string to_inside(std::string_view text) const;
  /// Text with the names of the work directory and of the shims left out.
  std::string portable(std::string_view text) const;

  bool has_plug_ins() const { return !m_instrumentation.link_flags.empty(); }

  /// Puts the compiler wrapper in place. The digest changes if earlier objects are of no more use.
  Digest install_wrapper();

  /// Runs a program to its end, adding its output to the log and its time to the costs. Where
  /// that may run tests, `program_limit` gives each of the project's programs so many seconds.
  ProcessResult attempt(Stage stage, std::vector<std::string> arguments, const Place& directory,
                        double program_limit = 0);
  /// The same, but throws a BuildFailure unless it succeeds.
  ProcessResult require(Stage stage, std::vector<std::string> arguments, const Place& directory);
  /// The same for a compiler that is a ResidentProcess. It stays until the directory is another.
  void require_of_resident(const std::vector<std::string>& arguments, const Place& directory);
  void end_resident();
  [[noreturn]] void fail(Stage stage, const ProcessResult& result) const;
  /// What fail() would say.
  std::string describe_failure(Stage stage, const ProcessResult& result) const;
  /// Of the last build. A build system adds to it where it goes on past an error.
  Breakage& breakage() { return m_breakage; }
  const Breakage& breakage() const { return m_breakage; }
  /// Whether a compile or link failed during the last attempt.
  bool compiler_failed() const { return m_compiler_failed; }
  std::string take_log() { return std::exchange(m_log, {}); }
  /// How the sandbox was in the way since the last call, as a clause to add to a failure.
  std::string take_obstacle();
  /// One for each attempt of the configure stage.
  std::vector<Accesses> take_configure_accesses() {
    return std::exchange(m_configure_accesses, {});
  }

  /// For callers that run several programs at once, and keep their own log.
  ProcessResult run_unlogged(Stage stage, Invocation invocation) const;
  Slot take_slot() const;
  /// What every test needs here: the disk, if there are no overlays.
  Allowance usual_allowance() const;
  /// Has the launcher carry out a batch of tests, whose directories are to be in `results`.
  ProcessResult run_tests(Fields batch, const Place& results, Allowance allowance) const;
  /// In bytes. It is less than the setting if a test's share of the memory is.
  std::uint64_t write_limit(Allowance allowance) const;

 private:
  struct PrivatePlace {
    Place place;
    Descriptor lock;
  };

  struct Resident;

  Place shims() const { return own() / "bin"; }
  Place shared_cache() const;
  Environment environment_for(Stage stage) const;
  PrivatePlace take_private_place() const;
  Confinement confinement_in(const Place& private_place) const;
  Invocation confine(Stage stage, Invocation invocation, const Confinement& confinement) const;
  Invocation confine_build_step(Stage stage, Invocation invocation,
                                const Place& private_place) const;
  Invocation logged_step(std::vector<std::string> arguments, const Place& directory);
  ProcessResult charge(Stage stage, ProcessResult result) const;
  ProcessResult run_leaving_no_trace(Invocation invocation, Confinement confinement,
                                     Allowance allowance) const;
  void settle_ledger();

  std::shared_ptr<SharedState> m_shared;
  Place m_root;
  Place m_work = own() / "work";
  Instrumentation m_instrumentation;
  SourceCopy m_sources;
  mutable Mirror m_mirror{m_work.host, own().host / "copy"};
  std::string m_project = settings().directory;
  Breakage m_breakage;
  std::string m_log;
  bool m_missed_network = false;
  std::string m_missed_file;  ///< By the last attempt that failed.
  std::vector<Accesses> m_configure_accesses;
  bool m_compiler_failed = false;
  std::unique_ptr<Resident> m_resident;
};

}  // namespace impex::builders
