#include "builders/testing/cases.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/mapped_file.h"
#include "core/text.h"

namespace impex::builders {
namespace {

constexpr double k_usual_time_limit = 60;

std::string describe_step(const Step& step) {
  std::string text = "cd " + shell_quote(step.directory) + " &&";
  for (const auto* words : {&step.variables, &step.arguments}) {
    for (const std::string& word : *words) {
      text.append(" ").append(shell_quote(word));
    }
  }
  return text;
}

std::string recipe_of(const TestSpec& spec, const Workspace& workspace) {
  std::string recipe;
  for (const Step& step : spec.before) {
    recipe += "before: " + describe_step(step) + "\n";
  }
  recipe += describe_step(spec.step);
  return replace_all(recipe, workspace.work().inside.native(), "$WORK");
}

Step with_arguments(Step step, const std::vector<std::string>& more) {
  step.arguments.insert(step.arguments.end(), more.begin(), more.end());
  return step;
}

/// Renames every test whose name another has too, so that none depends on the order of the list.
template <typename Qualifier>
void qualify_clashes(std::vector<TestSpec>& specs, Qualifier qualifier) {
  std::map<std::string, int> uses;
  for (const TestSpec& spec : specs) {
    ++uses[spec.test.name];
  }
  for (TestSpec& spec : specs) {
    if (uses[spec.test.name] > 1) {
      spec.test.name += fmt::format(" ({})", qualifier(spec));
    }
  }
}

void make_names_unique(std::vector<TestSpec>& specs) {
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(specs, [&](const TestSpec& spec) {
    return !seen.emplace(spec.test.name, spec.test.recipe).second;
  });
  qualify_clashes(specs, [](const TestSpec& spec) {
    return fs::path(spec.step.arguments.front()).filename().string();
  });
  qualify_clashes(specs, [](const TestSpec& spec) {
    return fmt::format("{:08x}", static_cast<std::uint32_t>(digest_of(spec.test.recipe)));
  });
}

}  // namespace

double time_limit(const Step& step, const BuildSettings& settings) {
  if (settings.test_timeout > 0) {
    return settings.test_timeout;
  }
  return step.timeout > 0 ? step.timeout : k_usual_time_limit;
}

fs::path program_of(const Step& step, const Workspace& workspace) {
  const std::string& command = step.arguments.front();
  return command.find('/') == std::string::npos
             ? fs::path()
             : workspace.to_host(fs::path(step.directory) / command);
}

std::vector<TestSpec> CaseFinder::split(const std::vector<TestSpec>& listed) {
  m_lists.clear();
  std::vector<TestSpec> specs;
  for (const TestSpec& whole : listed) {
    const Program& program = inspect(whole.step);
    if (program.is_fuzzer) {
      continue;
    }
    if (program.framework != nullptr) {
      std::ranges::move(cases_of(whole, *program.framework), std::back_inserter(specs));
    } else {
      specs.push_back(whole);
    }
  }
  for (TestSpec& spec : specs) {
    spec.test.recipe = recipe_of(spec, m_workspace);
    spec.test.program = m_workspace.portable(spec.step.arguments.front());
    spec.test.needs_other_tests = !spec.before.empty();
  }
  make_names_unique(specs);
  return specs;
}

const CaseFinder::Program& CaseFinder::inspect(const Step& step) {
  const fs::path file = program_of(step, m_workspace);
  Program& program = m_programs[file];
  const FileState state = state_of(file);
  const bool is_ours = file.native().starts_with(m_workspace.work().host.native());
  if (is_ours && (state != program.state || state.kind == FileState::Kind::link)) {
    const MappedFile content(file);
    const std::string_view bytes = content.bytes().starts_with("\177ELF") ? content.bytes() : "";
    const Framework* framework = framework_of(bytes);
    program = {state, framework, framework == nullptr && is_fuzzer(bytes)};
  }
  return program;
}

const std::vector<std::string>& CaseFinder::list_cases(const Framework& framework,
                                                       const Step& step) {
  const auto [entry, is_new] = m_lists.try_emplace(step);
  if (is_new) {
    std::vector<std::string> command{"env"};
    std::ranges::copy_if(step.variables, std::back_inserter(command),
                         [](const std::string& word) { return word.find('=') != word.npos; });
    std::ranges::copy(with_arguments(step, framework.list_arguments).arguments,
                      std::back_inserter(command));
    const ProcessResult result = m_workspace.run_unlogged(
        Stage::test, {.arguments = command,
                      .directory = step.directory,
                      .timeout_seconds =
                          std::max(time_limit(step, m_workspace.settings()), k_usual_time_limit)});
    entry->second = framework.parse_list(result.output);
    // Catch2 2 exits with the number of cases.
    const auto count = static_cast<int>(std::min<std::size_t>(entry->second.size(), 255));
    if (result.timed_out || (result.exit_code != 0 && result.exit_code != count)) {
      entry->second.clear();
    }
  }
  return entry->second;
}

std::vector<TestSpec> CaseFinder::cases_of(const TestSpec& whole, const Framework& framework) {
  Step unfiltered = whole.step;
  const Framework::Arguments filters = framework.take_filters(unfiltered.arguments);
  std::vector<std::string> names = list_cases(framework, unfiltered);
  if (!filters.empty()) {
    // A build system that lists each case by itself would otherwise cost one launch for each.
    const auto named = std::ranges::find_if(names, [&](const std::string& name) {
      return filters.size() == 1 && filters[0].ends_with(name.back()) &&
             framework.select(name)[0] == filters[0];
    });
    names = named != names.end() ? std::vector{*named} : list_cases(framework, whole.step);
  }
  // What is expected of the whole program says nothing about one of its cases.
  const Expectation& expected = whole.expectation;
  if (names.empty() || (names.size() > 1 && expected.should_fail)) {
    return {whole};
  }
  std::vector<TestSpec> cases;
  for (const std::string& name : names) {
    TestSpec& spec = cases.emplace_back(whole);
    spec.test.name = name;
    spec.test.framework = framework.name;
    spec.test.case_name = name;
    spec.step = with_arguments(unfiltered, framework.select(name));
    if (names.size() > 1) {
      spec.expectation.pass_patterns.clear();
    }
  }
  return cases;
}

}  // namespace impex::builders
