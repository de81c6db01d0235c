#include <algorithm>
#include <set>

#include "base/support/mapped_file.h"
#include "base/support/text.h"
#include "builders/systems/build_system.h"
#include "builders/systems/make_tests.h"
#include "builders/systems/test_switch.h"
#include "builders/workspace/step_journal.h"
#include "builders/workspace/vendored.h"

namespace impex::builders {
namespace {

/// In the summary of `make check`, whose status does not tell a skip from a pass.
constexpr const char* k_automake_all_skipped =
    "\n# PASS: +0\n# SKIP: +[1-9][0-9]*\n# XFAIL: +0\n# FAIL: +0\n# XPASS: +0\n# ERROR: +0\n";

/// Configures in the source tree, which every such project supports. Each build then starts from
/// the tree as `configure` left it, since a hand-written Makefile.in may list no headers.
class Autotools final : public BuildSystem {
 public:
  explicit Autotools(Workspace& workspace) : m_workspace(workspace) {}

  std::string name() const override { return "autotools"; }
  std::string where_tests_are() const override { return "`make check` runs none"; }

  ConfigureInputs configure() override {
    require_program("make", "make");
    if (m_workspace.has_file("configure.ac") || m_workspace.has_file("configure.in")) {
      generate_configure();
    }
    std::vector<std::string> command = concat({"sh", "./configure"}, test_options());
    if (has_interpreter_line()) {
      command.erase(command.begin());
    }
    m_workspace.require(Stage::configure, with_options(command, m_workspace),
                        m_workspace.project());

    Fields configured;
    for (const auto& [path, state] : m_workspace.sources().scan_copy()) {
      configured.add("file", path);
    }
    write_file(list_file(), configured.text());
    return ConfigureInputs::observed_in(m_workspace);
  }

  void compile() override {
    const std::vector<std::string> listed = Fields::load(list_file()).all("file");
    const std::set<std::string> configured(listed.begin(), listed.end());
    m_workspace.sources().prune([&](const std::string& path) {
      return configured.contains(path) || m_workspace.sources().files().contains(path);
    });
    StepJournal(m_workspace).clear();
    m_plain_tests.reset();
    const std::vector<fs::path> test_folders = automake_test_folders();
    if (test_folders.empty()) {
      m_plain_tests.emplace(m_workspace, std::vector<std::string>{"make"})
          .build_with_default_goal();
      return;
    }
    make_as_far_as_possible({}, m_workspace.project());
    // Automake's way to build the tests without running them.
    const ProcessResult result = m_workspace.attempt(
        Stage::compile, {"make", jobs_flag(m_workspace), "--keep-going", "check", "TESTS="},
        m_workspace.project(), generator_limit(m_workspace));
    if (make_could_not_build(result, m_workspace)) {
      note_broken_targets(result, m_workspace);
      make_check_programs(test_folders);
    }
  }

  std::vector<TestSpec> list_tests() override {
    if (m_plain_tests) {
      return m_plain_tests->list();
    }
    std::vector<TestSpec> specs;
    for (const fs::path& folder : automake_test_folders()) {
      add_automake_tests(folder, specs);
    }
    return specs;
  }

 private:
  fs::path list_file() const { return m_workspace.own().host / "configured-files"; }
  fs::path project_file(const fs::path& name) const { return m_workspace.project().host / name; }

  void make_as_far_as_possible(const std::vector<std::string>& targets, const Place& folder) {
    const ProcessResult result = m_workspace.attempt(
        Stage::compile, concat({"make", jobs_flag(m_workspace), "--keep-going"}, targets), folder);
    if (!result.succeeded()) {
      note_broken_targets(result, m_workspace);
    }
  }

  /// `check` does not get to them in a folder where anything else is broken.
  void make_check_programs(const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
      make_as_far_as_possible({"--eval=impex-tests: ; $(MAKE) $(check_PROGRAMS)", "impex-tests"},
                              m_workspace.project() / folder);
    }
  }

  bool has_interpreter_line() const {
    const fs::path script = project_file("configure");
    return MappedFile(script).bytes().starts_with("#!") &&
           (fs::status(script).permissions() & fs::perms::owner_exec) != fs::perms::none;
  }

  void generate_configure() {
    require_program("autoreconf", "autoconf automake libtool");
    // Where Gnulib's script sees no `.git`, it wants the version that a release archive would hold.
    if ((m_workspace.has_file("git-version-gen") ||
         m_workspace.has_file("build-aux/git-version-gen")) &&
        !m_workspace.has_file(".tarball-version")) {
      write_file_atomically(project_file(".tarball-version"), "0.0.0\n");
    }
    const ProcessResult result = m_workspace.attempt(
        Stage::configure, {"autoreconf", "--force", "--install"}, m_workspace.project());
    if (result.succeeded() || m_workspace.has_file("configure")) {
      return;
    }
    for (const char* script : {"autogen.sh", "bootstrap", "bootstrap.sh"}) {
      if (m_workspace.has_file(script)) {
        m_workspace.require(Stage::configure, {"env", "NOCONFIGURE=1", "sh", script},
                            m_workspace.project());
        return;
      }
    }
    m_workspace.fail(Stage::configure, result);
  }

  /// Those that the script's help text mentions.
  std::vector<std::string> test_options() const {
    const MappedFile script(project_file("configure"));
    std::vector<std::string> options;
    for (const std::string_view line : split_lines(script.bytes())) {
      if (line.starts_with("  --enable-") || line.starts_with("  --with-")) {
        const std::string_view option = trim(line).substr(0, trim(line).find_first_of(" \t=["));
        if (value_that_builds_tests(option) == true) {
          options.emplace_back(option);
        }
      }
    }
    return options;
  }

  /// Within someone else's package, which has a `configure` of its own.
  bool is_vendored(fs::path folder) const {
    for (; !folder.empty(); folder = folder.parent_path()) {
      if (fs::exists(project_file(folder / "configure")) && is_vendored_project("", folder, "")) {
        return true;
      }
    }
    return false;
  }

  std::vector<fs::path> automake_test_folders() const {
    std::vector<fs::path> folders;
    for (const auto& [path, state] : scan_tree(m_workspace.project().host)) {
      if (fs::path(path).filename() == "Makefile" && !is_vendored(fs::path(path).parent_path()) &&
          MappedFile(project_file(path)).bytes().find("\ncheck-TESTS:") != std::string_view::npos) {
        folders.push_back(fs::path(path).parent_path());
      }
    }
    return folders;
  }

  void add_automake_tests(const fs::path& folder, std::vector<TestSpec>& specs) const {
    const Place place = folder.empty() ? m_workspace.project() : m_workspace.project() / folder;
    const ProcessResult values = m_workspace.run_unlogged(
        Stage::compile,
        {.arguments = {"make", "--silent",
                       "--eval=impex-ask: ; $(info $(strip $(TESTS)))$(info $(strip "
                       "$(TESTS_ENVIRONMENT) $(AM_TESTS_ENVIRONMENT) $(LOG_COMPILER) "
                       "$(XFAIL_TESTS) $(TEST_LOG_COMPILER) $(findstring tap-driver,$(LOG_DRIVER) "
                       "$(TEST_LOG_DRIVER))))",
                       "impex-ask"},
         .directory = place.inside,
         .timeout_seconds = m_workspace.settings().build_timeout});
    const std::vector<std::string_view> lines = split_lines(values.output);
    const bool needs_make =
        (lines.size() > 1 && !lines[1].empty()) || exports_variables(place.host / "Makefile");
    for (const std::string_view word : split(lines.empty() ? "" : lines[0], ' ')) {
      if (word.empty()) {
        continue;
      }
      const std::string test(word);
      const std::string name = folder / test;
      TestSpec spec{.test = {.name = name, .runner_test = name},
                    .step = {{"make", "check-TESTS", "TESTS=" + test}, place.inside},
                    .expectation = {.skip_patterns = {k_automake_all_skipped}}};
      if (auto direct = direct_step("./" + test, m_workspace, place); direct && !needs_make) {
        spec.step = *std::move(direct);
        spec.step.variables = {"srcdir=."};
        spec.expectation = {.protocol = Expectation::Protocol::gnu};
      }
      if (!m_workspace.breakage().empty() && !fs::exists(place.host / test)) {
        spec.step = {};
        spec.test.program = test;
      }
      specs.push_back(std::move(spec));
    }
  }

  Workspace& m_workspace;
  std::optional<MakeTests> m_plain_tests;
};

}  // namespace

std::unique_ptr<BuildSystem> autotools_system(Workspace& workspace) {
  return std::make_unique<Autotools>(workspace);
}

}  // namespace impex::builders
