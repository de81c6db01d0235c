#include "tests/builders/project.h"

#include <algorithm>
#include <stdexcept>

namespace impex::testing {

Project::Project(const BuildSettings& settings)
    : m_factory(builders::builder_factory(settings, scratch("cache"), m_options)) {
  restart();
}

void Project::restart() { m_builder = m_factory(directory(), {}); }

void Project::start_afresh() {
  remove_tree(directory() / "builder");
  restart();
}

void Project::write(const Sources& files) const {
  for (const auto& [path, content] : files) {
    write_file(directory() / "src" / path, content);
    if (content.starts_with("#!")) {
      fs::permissions(directory() / "src" / path, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

void Project::remove(const std::string& file) const { remove_tree(directory() / "src" / file); }

const BuildResult& Project::try_build(const Sources& files) {
  write(files);
  m_built = m_builder->build({});
  return m_built;
}

const BuildResult& Project::build(const Sources& files) {
  if (!try_build(files).failure.empty()) {
    throw std::runtime_error(m_built.failure + "\n" + m_built.log);
  }
  return m_built;
}

std::vector<std::string> Project::test_names() const {
  std::vector<std::string> names;
  std::ranges::transform(m_built.tests, std::back_inserter(names), &TestCase::name);
  return names;
}

const TestCase& Project::test(const std::string& name) const {
  return m_built.tests.at(index_of(name));
}

std::size_t Project::index_of(const std::string& test) const {
  return std::ranges::find(m_built.tests, test, &TestCase::name) - m_built.tests.begin();
}

RunResult Project::run(const std::string& test, std::uint32_t seed) {
  const RunRequest request{.test = index_of(test), .seed = seed};
  RunResult received;
  m_builder->run({&request, 1},
                 [&](std::size_t, RunResult result) { received = std::move(result); });
  return received;
}

std::map<std::string, RunResult> Project::run_all() {
  std::vector<RunRequest> requests(m_built.tests.size());
  for (std::size_t test = 0; test < requests.size(); ++test) {
    requests[test].test = test;
  }
  std::map<std::string, RunResult> results;
  m_builder->run(requests, [&](std::size_t request, RunResult result) {
    results[m_built.tests[request].name] = std::move(result);
  });
  return results;
}

BuildSettings built_by(std::string command, std::string test) {
  return {.build_command = std::move(command), .test_command = std::move(test), .jobs = 2};
}

std::string cmake_lists(const std::string& body, const std::string& language) {
  return "cmake_minimum_required(VERSION 3.20)\nproject(p " + language + ")\nenable_testing()\n" +
         body;
}

std::uint64_t calls(const RunResult& result, const std::string& name) {
  std::uint64_t total = 0;
  for (const FunctionCounts& counts : result.functions) {
    if (counts.function->symbol.find(name) != std::string::npos) {
      total += counts.counts.at(0);
    }
  }
  return total;
}

std::map<std::string, std::vector<std::uint64_t>> counts_of(const RunResult& result) {
  std::map<std::string, std::vector<std::uint64_t>> counts;
  for (const FunctionCounts& function : result.functions) {
    counts[function.function->symbol] = function.counts;
  }
  return counts;
}

}  // namespace impex::testing
