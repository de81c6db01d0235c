#include "cli/build_flags.h"

#include <fmt/format.h>

namespace impex::cli {

std::vector<Option> BuildFlags::options() {
  return {
      {.names = "--runs",
       .value = "K",
       .help = "Runs of each test, to tell noise (default: 3)",
       .target = &m_runs,
       .minimum = 1},
      {.names = "-j,--jobs",
       .value = "N",
       .help = "Cores to use (default: all)",
       .target = &m_jobs,
       .minimum = 1},
      {"--build", "CMD", "Build with this shell command instead of the detected system", &m_build},
      {"--test", "CMD", "Test with this shell command", &m_test},
      {.names = "--timeout",
       .value = "SECONDS",
       .help = "Time limit for one test (default: the project's, or 60)",
       .target = &m_timeout,
       .minimum = 0.001},
      {"--no-replay", "", "Leave out edited tests instead of replaying them", &m_no_replay},
      {"--no-shortcuts", "", "Build and run everything afresh; the answer is the same",
       &m_no_shortcuts},
      {"--no-sandbox", "", "Let builds and tests run with all your rights", &m_no_sandbox},
  };
}

void BuildFlags::apply_to(Settings& settings) const {
  BuildSettings& build = settings.build;
  settings.runs = m_runs.value_or(settings.runs);
  settings.replay = settings.replay && !m_no_replay;
  build.jobs = m_jobs.value_or(build.jobs);
  build.build_command = m_build.value_or(build.build_command);
  build.test_command = m_test.value_or(build.test_command);
  build.test_timeout = m_timeout.value_or(build.test_timeout);
  build.shortcuts = !m_no_shortcuts;
  build.sandbox = !m_no_sandbox;
}

std::vector<std::string> BuildFlags::as_arguments() const {
  std::vector<std::string> arguments;
  const auto add_value = [&](const char* name, const auto& value) {
    if (value) {
      arguments.insert(arguments.end(), {name, fmt::format("{}", *value)});
    }
  };
  add_value("--runs", m_runs);
  add_value("--build", m_build);
  add_value("--test", m_test);
  add_value("--timeout", m_timeout);
  for (const auto& [name, is_set] :
       {std::pair("--no-replay", m_no_replay), std::pair("--no-shortcuts", m_no_shortcuts),
        std::pair("--no-sandbox", m_no_sandbox)}) {
    if (is_set) {
      arguments.emplace_back(name);
    }
  }
  return arguments;
}

}  // namespace impex::cli
