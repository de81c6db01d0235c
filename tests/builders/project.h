#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "builders/builder.h"

namespace impex::testing {

/// A generated project in a work directory, with a real builder.
class Project {
 public:
  using Sources = std::map<std::string, std::string>;

  explicit Project(const BuildSettings& settings = {.jobs = 2});

  fs::path directory() const { return m_root.path() / "work dir"; }
  fs::path scratch(const std::string& name) const { return m_root.path() / name; }
  Builder& builder() { return *m_builder; }
  const BuildCosts& costs() const { return *m_options.costs; }

  /// Goes on with a new builder, as a later process would.
  void restart();
  /// Goes on in an empty work directory, with the same cache.
  void start_afresh();

  void write(const Sources& files) const;
  void remove(const std::string& file) const;

  const BuildResult& try_build(const Sources& files = {});
  /// Throws, with the log, unless it succeeds.
  const BuildResult& build(const Sources& files = {});

  std::vector<std::string> test_names() const;
  const TestCase& test(const std::string& name) const;
  std::size_t index_of(const std::string& test) const;

  RunResult run(const std::string& test, std::uint32_t seed = 0);
  /// Runs every test in one call.
  std::map<std::string, RunResult> run_all();

 private:
  TemporaryDirectory m_root;
  builders::FactoryOptions m_options;
  BuilderFactory m_factory;
  std::unique_ptr<Builder> m_builder;
  BuildResult m_built;
};

/// Settings for the cheapest kind of project: `command` builds it, and `./t` is its test.
BuildSettings built_by(std::string command = "cc *.c -o t", std::string test = "./t");

/// A CMakeLists.txt with testing enabled.
std::string cmake_lists(const std::string& body, const std::string& language = "C");

/// How often the functions whose symbols hold `name` were entered.
std::uint64_t calls(const RunResult& result, const std::string& name);

/// Every count of a run by symbol, for comparing two runs.
std::map<std::string, std::vector<std::uint64_t>> counts_of(const RunResult& result);

}  // namespace impex::testing
