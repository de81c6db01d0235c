#include "builders/workspace/workspace.h"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>
#include <sys/stat.h>

#include "base/secrets/fixed_environment.h"
#include "base/support/installation.h"
#include "base/support/progress.h"
#include "base/support/resident_process.h"
#include "base/support/text.h"
#include "builders/parts/protocol.h"
#include "builders/sandbox/memory_share.h"
#include "builders/sandbox/obstacles.h"
#include "builders/workspace/failure.h"
#include "builders/workspace/step_journal.h"
#include "builders/workspace/wrapper_setup.h"

namespace impex::builders {
namespace {

constexpr std::string_view k_work_name = "$WORK";
constexpr std::size_t k_step_output_limit = std::size_t{16} << 20U;
constexpr std::size_t k_batch_output_limit =
    3 * (k_kept_output * k_largest_batch + k_judged_output);
/// The launcher stops a test in there, before a full file system makes it take another path.
constexpr std::uint64_t k_room_beyond_write_limit = std::uint64_t{64} << 20U;

Place root_place(const fs::path& directory, bool is_sandboxed) {
  fs::create_directories(directory);
  const fs::path host = fs::canonical(directory);
  return {host, is_sandboxed ? "/run/impex" : host};
}

std::atomic<double>& account_of(Stage stage, BuildCosts& costs) {
  switch (stage) {
    case Stage::configure:
      return costs.configure;
    case Stage::link:
      return costs.link;
    case Stage::test:
      return costs.test;
    default:
      return costs.compile;
  }
}

/// While a program is in a directory, no other directory gets its number.
ino_t inode_of(const fs::path& directory) {
  struct stat status{};
  ::stat(directory.c_str(), &status);
  return status.st_ino;
}

}  // namespace

struct Workspace::Resident {
  Resident(ino_t inode, const Invocation& invocation) : directory(inode), process(invocation) {}

  ino_t directory;
  ResidentProcess process;
};

Workspace::Workspace(std::shared_ptr<SharedState> shared, const fs::path& directory,
                     Instrumentation instrumentation)
    : m_shared(std::move(shared)),
      m_root(root_place(directory, settings().sandbox)),
      m_instrumentation(std::move(instrumentation)),
      m_sources(m_root.host / "src", source().host) {}

Workspace::~Workspace() = default;

Place Workspace::project() const {
  const fs::path folder = (fs::path(m_project) / "").lexically_normal().parent_path();
  return folder.empty() || folder == "." ? source() : source() / folder;
}

bool Workspace::has_file(const std::string& name) const {
  return m_sources.has_file((project() / name).host.lexically_relative(source().host));
}

fs::path Workspace::to_host(const fs::path& inside) const {
  const fs::path relative = inside.lexically_normal().lexically_relative(m_root.inside);
  return relative.empty() || *relative.begin() == ".." ? inside : m_root.host / relative;
}

std::string Workspace::name_of(const std::string& inside) const {
  static const std::string k_sources = std::string(k_revision_root) + "/";
  const std::string& root = m_work.inside.native();
  if (!inside.starts_with(root)) {
    return inside;
  }
  const std::string name = std::string(k_work_name) + inside.substr(root.size());
  return name.starts_with(k_sources) ? name.substr(k_sources.size()) : name;
}

fs::path Workspace::host_of(const std::string& name) const {
  return name.starts_with(k_work_name)
             ? fs::path(m_work.host.native() + name.substr(k_work_name.size()))
             : source().host / name;
}

std::string Workspace::to_inside(std::string_view text) const {
  return replace_all(text, m_root.host.native(), m_root.inside.native());
}

std::string Workspace::portable(std::string_view text) const {
  std::string result = replace_all(text, (source().inside / "").native(), "");
  result = replace_all(result, source().inside.native(), ".");
  result = replace_all(result, work().inside.native(), k_work_name);
  return replace_all(result, (shims().inside / "").native(), "");
}

Place Workspace::shared_cache() const {
  const fs::path host = m_shared->cache / "compiler";
  return {host, settings().sandbox ? "/run/impex-cache" : host};
}

Digest Workspace::install_wrapper() {
  const Toolchain& tools = m_shared->tools;
  Fields wrapper;
  wrapper.add("clang", tools.clang);
  wrapper.add("clang++", tools.clangxx);
  wrapper.add("source", source().inside);
  wrapper.add("work", work().inside);
  wrapper.add("spare-profile",
              settings().sandbox ? std::string(k_run_link) + k_profile_pattern : "/dev/null");
  wrapper.add("scratch", scratch().inside);
  wrapper.add("ledger", scratch().inside / "ledger");
  wrapper.add("steps", StepJournal(*this).inbox().inside);
  wrapper.add("shims", shims().inside);
  wrapper.add("lookups", find_part("impex-lookups.so"));
  const fs::path plug_in = find_part("impex-calls-pass.so");
  wrapper.add("plug-in", plug_in);
  for (const std::string& flag : m_instrumentation.compile_flags) {
    wrapper.add("compile-flag", to_inside(flag));
  }
  for (const std::string& flag : m_instrumentation.link_flags) {
    wrapper.add("link-flag", to_inside(flag));
  }
  for (const auto& [name, value] : m_instrumentation.environment) {
    wrapper.add("variable", name + "=" + to_inside(value));
  }
  // Objects hold absolute paths, and __DATE__ must not differ between two builds.
  wrapper.add("variable", "SOURCE_DATE_EPOCH=1000000000");
  // Huge pages spare Clang most of its page faults, which are 4 to 8% of a compile.
  wrapper.add("variable", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
  const Digest identity = digest_of(
      m_root.inside.native(), digest_of(digest_of_environment(settings()),
                                        digest_of_instrumentation(m_instrumentation, plug_in)));
  if (settings().shortcuts && tools.ccache) {
    // ccache takes the wrapper for the compiler, and would not notice another Clang.
    const Digest space = digest_of(
        static_cast<std::uint64_t>(fs::last_write_time(tools.clang).time_since_epoch().count()),
        digest_of(fs::file_size(tools.clang), identity));
    wrapper.add("ccache", *tools.ccache);
    wrapper.add_all("variable",
                    {"CCACHE_DIR=" + shared_cache().inside.string(), "CCACHE_CONFIGPATH=/dev/null",
                     "CCACHE_COMPILERTYPE=clang", "CCACHE_DEPEND=1", "CCACHE_NOINODECACHE=1",
                     "CCACHE_TEMPDIR=" + scratch().inside.string(),
                     "CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime,time_macros",
                     fmt::format("CCACHE_NAMESPACE={:x}", space),
                     fmt::format("CCACHE_MAXSIZE={}Mi", m_shared->options.cache_limit_mib)});
  }
  wrapper.add("jobs", std::to_string(settings().jobs));
  install_shims(shims().host);
  write_file(shims().host / k_wrapper_settings, wrapper.text());
  for (const Place& folder : {work(), runs(), shared_cache()}) {
    fs::create_directories(folder.host);
  }
  return digest_of(state_of(find_part("impex-cc")).stamp,
                   digest_of(state_of(tools.clang).stamp, identity));
}

Environment Workspace::environment_for(Stage stage) const {
  Environment environment = sandbox().environment();
  environment["PATH"] = shims().inside.string() + ":" + environment["PATH"];
  environment["CC"] = "cc";
  environment["CXX"] = "c++";
  environment["LLVM_PROFILE_FILE"] = "/dev/null";
  // The work directory may lie inside the user's repository, which is not this revision's.
  environment["GIT_CEILING_DIRECTORIES"] = own().inside;
  environment[k_wrapper_variable] = shims().inside / k_wrapper_settings;
  // We read make's messages, and a passed locale could translate them.
  if (stage != Stage::test) {
    environment["LANGUAGE"] = "en";
  }
  if (stage == Stage::compile) {
    environment[k_slots_variable] = shared_cache().inside / "slots";
  }
  if (stage != Stage::test && settings().sandbox && settings().shortcuts) {
    environment[k_tool_servers_variable] = k_private_run.in_sandbox;
  }
  return environment;
}

/// The first that is free, so that without a sandbox HOME has the same name each time.
Workspace::PrivatePlace Workspace::take_private_place() const {
  for (int number = 0;; ++number) {
    const Place place = own() / "own" / std::to_string(number);
    if (std::optional<Descriptor> lock = try_lock(fs::path(place.host).concat(".lock"))) {
      return {place, *std::move(lock)};
    }
  }
}

Confinement Workspace::confinement_in(const Place& private_place) const {
  Confinement confinement{private_place.host, mounts_over_gcc()};
  confinement.mounts.push_back({m_root.host, m_root.inside});
  return confinement;
}

Allowance Workspace::usual_allowance() const {
  std::call_once(m_shared->overlay_trial,
                 [&] { m_shared->has_overlays = sandbox().has_overlays(own().host); });
  return {.disk = !m_shared->has_overlays};
}

std::uint64_t Workspace::write_limit(Allowance allowance) const {
  const std::uint64_t limit = static_cast<std::uint64_t>(settings().write_limit_mib) << 20U;
  return allowance.disk ? limit : std::min(limit, share_of_memory(settings().jobs));
}

Slot Workspace::take_slot() const { return {shared_cache().host / "slots", settings().jobs}; }

Invocation Workspace::confine(Stage stage, Invocation invocation,
                              const Confinement& confinement) const {
  invocation.environment.merge(environment_for(stage));
  return sandbox().confine(std::move(invocation), confinement);
}

ProcessResult Workspace::charge(Stage stage, ProcessResult result) const {
  account_of(stage, *m_shared->options.costs) += result.cpu_seconds;
  return result;
}

Invocation Workspace::confine_build_step(Stage stage, Invocation invocation,
                                         const Place& private_place) const {
  Confinement confinement = confinement_in(private_place);
  confinement.network = settings().network;
  if (settings().sandbox && !settings().network) {
    invocation.arguments.insert(invocation.arguments.begin(), "--offline");  // For the launcher.
  }
  // It may have been deleted since the last step, and a sandbox cannot start without it.
  fs::create_directories(shared_cache().host);
  for (const Place& place : {work(), shared_cache()}) {
    confinement.mounts.push_back({place.host, place.inside, Mount::Access::writable});
  }
  return confine(stage, std::move(invocation), confinement);
}

ProcessResult Workspace::run_leaving_no_trace(Invocation invocation, Confinement confinement,
                                              Allowance allowance) const {
  const auto run = [&] {
    return charge(Stage::test,
                  run_process(confine(Stage::test, std::move(invocation), confinement)));
  };
  confinement.network = allowance.network;
  confinement.mounts.push_back(
      {allowance.disk ? m_mirror.path() : work().host, work().inside, Mount::Access::writable});
  if (!allowance.disk) {
    confinement.overlay = {work().host, write_limit(allowance) + k_room_beyond_write_limit};
    return run();
  }
  m_mirror.refresh();
  if (!settings().sandbox) {
    m_mirror.stand_in();
  }
  ProcessResult result;
  try {
    result = run();
  } catch (...) {
    m_mirror.step_back();
    throw;
  }
  m_mirror.step_back();
  remove_tree(confinement.private_folder);
  return result;
}

ProcessResult Workspace::run_unlogged(Stage stage, Invocation invocation) const {
  const PrivatePlace own_files = take_private_place();
  return stage == Stage::test
             ? run_leaving_no_trace(std::move(invocation), confinement_in(own_files.place),
                                    usual_allowance())
             : charge(stage, run_process(confine_build_step(stage, std::move(invocation),
                                                            own_files.place)));
}

ProcessResult Workspace::run_tests(Fields batch, const Place& results, Allowance allowance) const {
  const PrivatePlace own_files = take_private_place();
  batch.add("private", own_files.place.inside);
  batch.add("results", results.inside);
  batch.add("write-limit", std::to_string(write_limit(allowance)));
  if (allowance.disk) {
    batch.add("copy", work().inside);
    batch.add_all("tree", {work().inside, own_files.place.inside});
  } else {
    batch.add("memory", own_files.place.inside);
  }
  if (settings().sandbox) {
    batch.add("sandboxed");
  }
  Confinement confinement = confinement_in(own_files.place);
  confinement.mounts.push_back({results.host, results.inside, Mount::Access::writable});

  std::unique_lock turn(m_shared->unconfined_tests, std::defer_lock);
  if (!settings().sandbox || allowance.network) {
    turn.lock();
  }
  const Slot slot = take_slot();
  return run_leaving_no_trace({.input = batch.text(), .output_limit = k_batch_output_limit},
                              std::move(confinement), allowance);
}

Invocation Workspace::logged_step(std::vector<std::string> arguments, const Place& directory) {
  m_log += fmt::format("$ {}\n", portable(fmt::to_string(fmt::join(arguments, " "))));
  return {.arguments = std::move(arguments),
          .directory = directory.inside,
          .timeout_seconds = settings().build_timeout,
          .merge_errors = true,
          .output_limit = k_step_output_limit};
}

ProcessResult Workspace::attempt(Stage stage, std::vector<std::string> arguments,
                                 const Place& directory, double program_limit) {
  Invocation invocation = logged_step(std::move(arguments), directory);
  if (program_limit > 0) {
    invocation.environment = {{"LD_PRELOAD", find_part("impex-preload.so")},
                              {k_root_variable, work().inside},
                              {k_file_limit_variable, std::to_string(write_limit({.disk = true}))},
                              {k_alarm_variable, fmt::to_string(std::ceil(program_limit))}};
  }
  const Place accesses = scratch() / "accesses";
  if (stage == Stage::configure && settings().shortcuts) {
    // These are for the launcher, which stands in front of every command.
    invocation.arguments.insert(invocation.arguments.begin(), {"--observe", accesses.inside});
  }
  // While compiling, it is the wrapper that takes the slots.
  const Slot slot = stage == Stage::configure ? take_slot() : Slot();
  const PrivatePlace own_files = take_private_place();
  ProcessResult result =
      charge(stage, run_process(confine_build_step(stage, std::move(invocation), own_files.place)));
  m_missed_network |= !settings().network && missed_the_network(own_files.place.host);
  m_log += portable(result.output);
  if (stage == Stage::configure) {
    const bool was_written = state_of(accesses.host).kind == FileState::Kind::file;
    m_configure_accesses.push_back(
        Accesses::from_fields(was_written ? Fields::load(accesses.host) : Fields()));
    remove_tree(accesses.host);
  }
  settle_ledger();
  if (!result.succeeded()) {
    check_disk(m_root.host, result.output);
    m_missed_file = describe_missed_file(
        sandbox(), stage == Stage::configure ? m_configure_accesses.back() : Accesses(),
        result.output);
  }
  remove_tree(own_files.place.host);
  return result;
}

ProcessResult Workspace::require(Stage stage, std::vector<std::string> arguments,
                                 const Place& directory) {
  ProcessResult result = attempt(stage, std::move(arguments), directory);
  if (!result.succeeded()) {
    fail(stage, result);
  }
  return result;
}

void Workspace::require_of_resident(const std::vector<std::string>& arguments,
                                    const Place& directory) {
  Invocation invocation = logged_step(arguments, directory);
  const ino_t inode = inode_of(directory.host);
  if (!m_resident || m_resident->directory != inode || !m_resident->process.is_running()) {
    end_resident();
    m_resident = std::make_unique<Resident>(
        inode, confine_build_step(Stage::compile, std::move(invocation), own() / "own/resident"));
  }
  const ProcessResult result = charge(Stage::compile, m_resident->process.do_job());
  m_log += portable(result.output);
  if (!result.succeeded()) {
    check_disk(m_root.host, result.output);
    fail(Stage::compile, result);
  }
}

void Workspace::end_resident() { m_resident.reset(); }

void Workspace::fail(Stage stage, const ProcessResult& result) const {
  throw BuildFailure(describe_failure(stage, result));
}

std::string Workspace::describe_failure(Stage stage, const ProcessResult& result) const {
  const std::string reason =
      result.timed_out ? "over the time limit of " + describe_duration(settings().build_timeout)
                       : first_error(portable(result.output));
  return fmt::format("{} failed: {}", stage == Stage::configure ? "configure" : "build", reason);
}

std::string Workspace::take_obstacle() {
  // Programs look for many files that they do not need, so the network is the likelier cause.
  const std::string file = std::exchange(m_missed_file, {});
  const std::string obstacle(std::exchange(m_missed_network, false) ? k_missed_network : file);
  return obstacle.empty() ? "" : "; " + obstacle;
}

void Workspace::settle_ledger() {
  const fs::path path = scratch().host / "ledger";
  const Fields ledger = Fields::load(path);
  m_compiler_failed = ledger.has("failed");
  BuildCosts& costs = *m_shared->options.costs;
  for (const std::string& entry : ledger.all("link")) {
    const double seconds = std::strtod(entry.c_str(), nullptr);
    costs.link += seconds;
    costs.compile -= seconds;
  }
  remove_tree(path);
}

}  // namespace impex::builders
