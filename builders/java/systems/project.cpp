#include "builders/java/systems/project.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/language/file_roles.h"
#include "base/secrets/fixed_environment.h"
#include "base/secrets/secrets.h"
#include "base/support/error.h"
#include "base/support/installation.h"
#include "base/support/paths.h"
#include "base/support/text.h"
#include "base/traces/failure_causes.h"
#include "builders/java/systems/causes.h"
#include "builders/java/systems/modules.h"
#include "builders/java/systems/plain.h"
#include "builders/systems/configure_inputs.h"
#include "builders/workspace/failure.h"
#include "builders/workspace/git_stand_in.h"
#include "builders/workspace/vendored.h"

namespace impex::builders::java {
namespace {

/// A tool outside the system's folders needs more than its bin and lib, but not all of its conf.
void show_installations(BuildSettings& settings) {
  if (const std::optional<fs::path> mvn = find_program("mvn")) {
    const fs::path home = fs::canonical(*mvn).parent_path().parent_path();
    for (const char* part : {"bin", "boot", "lib", "conf/logging"}) {
      if (fs::exists(home / "boot")) {
        settings.readable.push_back(home / part);
      }
    }
    settings.hidden.push_back(home / "conf/settings.xml");
  }
}

std::vector<const BuildTool*> tools_allowed_by(const BuildSite& site) {
  const std::string& wanted = site.workspace.settings().system;
  if (!wanted.empty() && std::ranges::count(build_system_names(), wanted) == 0) {
    throw Error(fmt::format("`{}` is not a build system of Java", wanted),
                fmt::format("Set build.system to one of {}, or set language.",
                            fmt::join(build_system_names(), ", ")));
  }
  std::vector<const BuildTool*> tools;
  for (const BuildTool* tool : build_tools()) {
    if (wanted.empty() ? site.settings.sources.empty() : wanted == tool->name) {
      tools.push_back(tool);
    }
  }
  return tools;
}

/// The outermost that holds a file of one of the tools.
std::string project_folder(const Workspace& workspace, const std::vector<const BuildTool*>& tools) {
  if (!workspace.settings().directory.empty()) {
    return workspace.settings().directory;
  }
  std::set<std::pair<std::ptrdiff_t, std::string>> folders;
  for (const auto& [path, state] : workspace.sources().files()) {
    const auto knows_it = [&](const BuildTool* tool) {
      return std::ranges::count(tool->files, file_name_of(path)) > 0;
    };
    if (std::ranges::any_of(tools, knows_it) && !is_third_party(path) &&
        !lies_among_examples(path) && !lies_among_tests(path, true) &&
        !lies_in(path, "doc docs documentation .?*")) {
      folders.emplace(std::ranges::count(path, '/'), directory_of(path));
    }
  }
  return folders.empty() ? "" : folders.begin()->second;
}

/// Of the jars and folders that the steps compile against, apart from what they made themselves.
std::string digest_of_libraries(const BuildRecord& record, const Workspace& workspace) {
  std::set<std::string> paths = record.awaited;
  for (const CompileStep& step : record.steps) {
    for (std::size_t at = 0; at < step.options.size(); ++at) {
      if (at == 0 || step.options[at - 1] != "-sourcepath") {
        const std::vector<std::string_view> entries = split(step.options[at], ':');
        paths.insert(entries.begin(), entries.end());
      }
    }
  }
  Digest digest = 0;
  for (const std::string& path : paths) {
    std::error_code missing;
    const fs::path real = fs::canonical(workspace.to_host(path), missing);
    const auto holds_output = [&](const CompileStep& step) { return is_within(step.output, path); };
    if (!path.starts_with('/') || missing || std::ranges::any_of(record.steps, holds_output)) {
      continue;
    }
    digest = digest_of(state_of(real).stamp, digest_of(path, digest));
    if (fs::is_directory(real)) {
      for (const auto& [name, state] : scan_tree(real)) {
        digest = digest_of(state.stamp, digest);
      }
    }
  }
  return fmt::format("{:x}", digest);
}

/// Whether nothing but the steps has a part in what becomes of an edited source.
bool can_repeat_steps(const BuildTool& tool, const BuildRecord& record,
                      const Workspace& workspace) {
  // Any task of Ant may read sources, and even its choice of tests may go by their text.
  if (&tool == &ant_tool() || !record.unrepeatable.empty()) {
    return false;
  }
  std::vector<fs::path> outputs;
  for (const CompileStep& step : record.steps) {
    if (std::ranges::any_of(outputs, [&](const fs::path& other) {
          return is_within(step.output, other) || is_within(other, step.output);
        })) {
      return false;
    }
    outputs.push_back(step.output);
  }
  // Sources may have been copied as resources.
  const SourceCopy& sources = workspace.sources();
  return std::ranges::none_of(sources.scan_copy(), [&](const auto& file) {
    return file.first.ends_with(".java") && !sources.has_file(file.first);
  });
}

}  // namespace

/// A tool runs only on a clean copy of the revision, so that it finds no stale class. It need not
/// run while nothing that it read has changed but the text of sources: its calls of javac are then
/// repeated without it.
class ProjectBuild::State {
 public:
  explicit State(BuildSite site) : m_site(std::move(site)) {
    const Fields state = Fields::load(state_file());
    m_workspace.sources().load(state);
    m_built_for = state.get("built-for");
    m_libraries = state.get("libraries");
    m_inputs = ConfigureInputs::load(state);
  }

  Project build(const std::vector<std::string>& touched) {
    // Until the state is saved again, neither this process nor a later one trusts the directory.
    m_was_built_for = std::exchange(m_built_for, {});
    remove_tree(state_file());
    fs::create_directories(m_workspace.runs().host);
    m_site.make_folders();
    Project project;
    try {
      build_with_some_system(m_workspace.sources().update(touched), project);
    } catch (const BuildFailure& failure) {
      project = {.failure = failure.what(), .system = project.system};
    }
    const std::string obstacle = m_workspace.take_obstacle();
    project.failure = m_secrets.blank(project.failure.empty() ? "" : project.failure + obstacle);
    for (auto& [source, failure] : project.unbuilt_tests) {
      failure = m_secrets.blank(failure);
    }
    project.log = m_secrets.blank(m_workspace.take_log());
    m_workspace.sources().finish_build();

    Fields state{{"built-for", m_built_for}, {"libraries", m_libraries}};
    m_inputs.save(state);
    m_workspace.sources().save(state);
    write_file_atomically(state_file(), state.text());
    return project;
  }

 private:
  fs::path state_file() const { return m_workspace.own().host / "project-state"; }
  BuildRecord load_record() const { return BuildRecord::load(m_site.record().host); }

  void build_with_some_system(const Changes& changes, Project& project) {
    std::vector<const BuildTool*> tools = tools_allowed_by(m_site);
    const bool wants_a_tool = !tools.empty() && !m_workspace.settings().system.empty();
    m_workspace.set_project(project_folder(m_workspace, tools));
    std::erase_if(tools, [&](const BuildTool* tool) {
      return std::ranges::none_of(
          tool->files, [&](const std::string& file) { return m_workspace.has_file(file); });
    });
    if (tools.empty() && wants_a_tool) {
      throw BuildFailure("no build system found: no build file for " +
                         m_workspace.settings().system);
    }
    if (tools.empty()) {
      project.system = k_plain_javac;
      if (!take_in(make_with_javac(changes), project)) {
        throw BuildFailure(fmt::format(
            "{}: no class in java.test_sources is named like a test or in java.test_classes",
            k_no_tests));
      }
      return;
    }
    // Projects often add a second build system long before their tests move to it.
    const BuildTool* first_tried = nullptr;
    for (const BuildTool* tool : tools) {
      project.system = tool->name;
      if (const std::optional<BuildRecord> record = make_with(*tool, changes)) {
        warn_of_stand_ins(*tool, *record);
        if (take_in(*record, project)) {
          return;
        }
        first_tried = first_tried != nullptr ? first_tried : tool;
      }
    }
    if (first_tried == nullptr) {
      require_program(tools.front()->program, tools.front()->package);
      first_tried = tools.front();
    }
    throw BuildFailure(fmt::format("{}: {}", k_no_tests, first_tried->where_tests_are));
  }

  /// False if the build has no tests.
  bool take_in(const BuildRecord& record, Project& project) const {
    check_steps(record, m_site);
    project.modules = modules_of(record, m_site);
    project.unbuilt_tests = unbuilt_tests_of(record, project.modules, m_workspace);
    const auto has_tests = [](const Module& module) { return !module.tests.empty(); };
    if (std::ranges::any_of(project.modules, has_tests)) {
      return true;
    }
    for (const CompileStep& step : record.steps) {
      if (!step.left_out.empty()) {
        throw BuildFailure(
            project.unbuilt_tests.at(m_workspace.name_of(step.left_out.front().first)));
      }
    }
    return false;
  }

  std::string describe_setup(std::string_view system) const {
    const BuildSettings& settings = m_workspace.settings();
    return content_id(fmt::format(
        "{} {:x} {:x} {:x} {} {} {}", system, m_site.jdk.identity,
        state_of(find_part(k_adapters)).stamp, digest_of_environment(settings),
        m_workspace.project().inside.native(), settings.options, m_site.settings.generate_command));
  }

  /// The record of the last build, if that is of use for this one.
  std::optional<BuildRecord> take_last_build(std::string_view system, const Changes& changes) {
    if (std::exchange(m_was_built_for, {}) != describe_setup(system) ||
        !m_workspace.settings().shortcuts || changes.needs_clean_build) {
      return std::nullopt;
    }
    BuildRecord record = load_record();
    if (record.steps.empty() || digest_of_libraries(record, m_workspace) != m_libraries) {
      return std::nullopt;
    }
    return record;
  }

  BuildRecord finish(std::string_view system) {
    BuildRecord record = load_record();
    m_libraries = digest_of_libraries(record, m_workspace);
    m_built_for = describe_setup(system);
    return record;
  }

  void clean() {
    m_built_for.clear();
    // javac remembers what jars held.
    m_workspace.end_resident();
    m_workspace.sources().clean();
    m_site.make_folders();
    reset_directory(m_workspace.build().host);
    reset_directory(m_site.record().host);
    make_git_stand_in(m_workspace.work().host / ".git");
  }

  BuildRecord make_with_javac(const Changes& changes) {
    const std::optional<BuildRecord> last = take_last_build(k_plain_javac, changes);
    if (!last || !last->unrepeatable.empty()) {
      clean();
    }
    build_with_javac(m_site, changes);
    return finish(k_plain_javac);
  }

  /// Nothing if the tool is not installed.
  std::optional<BuildRecord> make_with(const BuildTool& tool, const Changes& changes) {
    if (const std::optional<BuildRecord> last = take_last_build(tool.name, changes)) {
      Changes others = changes;
      const std::vector<std::string> edited = take_edited_sources(others, *last);
      if (!m_inputs.are_affected_by(others) &&
          (edited.empty() || can_repeat_steps(tool, *last, m_workspace))) {
        if (!edited.empty()) {
          m_site.compile_steps({}, edited);
        }
        return finish(tool.name);
      }
    }
    clean();
    const std::optional<std::vector<std::string>> command = tool.command(m_site);
    if (!command) {
      return std::nullopt;
    }
    m_workspace.take_configure_accesses();
    const ProcessResult run =
        m_workspace.attempt(Stage::configure, *command, m_workspace.project());
    m_inputs = ConfigureInputs::observed_in(m_workspace);
    if (!run.succeeded()) {
      blame(tool, run, load_record(), m_site);
    }
    return finish(tool.name);
  }

  std::vector<std::string> take_edited_sources(Changes& changes, const BuildRecord& record) const {
    const auto is_compiled = [&](const std::string& path) {
      return std::ranges::any_of(record.steps, [&](const CompileStep& step) {
        return step.sources.contains(m_workspace.source().inside / path);
      });
    };
    std::vector<std::string> edited;
    std::ranges::copy_if(changes.modified, std::back_inserter(edited), is_compiled);
    std::erase_if(changes.modified, is_compiled);
    std::erase_if(changes.resized, is_compiled);
    return edited;
  }

  BuildSite m_site;
  Workspace& m_workspace = m_site.workspace;
  Secrets m_secrets = Secrets::of(m_workspace.settings());
  std::string m_built_for;  ///< Empty unless the record tells what lies in the directory.
  std::string m_was_built_for;
  std::string m_libraries;
  ConfigureInputs m_inputs;  ///< Of the tool's last run.
};

std::shared_ptr<SharedState> shared_state(const Settings& settings, const Jdk& jdk,
                                          const fs::path& cache_directory,
                                          const FactoryOptions& options) {
  BuildSettings build = settings.build;
  if (!build.build_command.empty() || !build.test_command.empty()) {
    throw Error("--build and --test, or build.command and build.test, do not cover Java",
                "Describe the sources and tests in the table [java] of impex.toml instead.");
  }
  const UserArtifacts user = UserArtifacts::find();
  build.readable =
      concat(std::move(build.readable), {jdk.home, user.maven_repository, user.gradle_files,
                                         user.gradle_distributions, user.ant_libraries});
  show_installations(build);
  build.environment["JAVA_HOME"] = jdk.home;
  build.environment["PATH"] =
      fmt::format("{}:{}", (jdk.home / "bin").native(), fixed_environment(settings.build)["PATH"]);
  build.jobs = std::max(build.jobs, 1);
  auto shared = std::make_shared<SharedState>(std::move(build));
  shared->options = options;
  shared->cache = fs::weakly_canonical(fs::absolute(cache_directory));
  return shared;
}

ProjectBuild::ProjectBuild(Workspace& workspace, JavaSettings settings, Jdk jdk)
    : m_state(std::make_unique<State>(BuildSite{workspace, std::move(settings), std::move(jdk)})) {}

ProjectBuild::~ProjectBuild() = default;

Project ProjectBuild::build(const std::vector<std::string>& touched) {
  return m_state->build(touched);
}

}  // namespace impex::builders::java
