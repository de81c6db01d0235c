#include "tests/simions/search_fixture.h"

#include <stdexcept>

namespace impex::simions {

SimionReport search_files(const testing::Files& files, const Options& options) {
  const TemporaryDirectory directory;
  const fs::path root = fs::canonical(directory.path());
  for (const auto& [name, text] : files) {
    write_file(root / name, text);
  }
  return find_simions({{.root = root, .files = list_sources(root)}}, options);
}

std::string identifier_in(const Simion& simion) {
  const std::string name = simion.unit.substr(0, simion.unit.find('('));
  return name.substr(name.rfind(':') + 1);
}

std::set<Names> classes_in(const SimionReport& report) {
  std::set<Names> classes;
  for (const SimionClass& found : report.classes) {
    Names names;
    for (const Simion& member : found.members) {
      names.insert(identifier_in(member));
    }
    classes.insert(std::move(names));
  }
  return classes;
}

const Simion& member_named(const SimionReport& report, const std::string& identifier) {
  for (const SimionClass& found : report.classes) {
    for (const Simion& member : found.members) {
      if (identifier_in(member) == identifier) {
        return member;
      }
    }
  }
  throw std::out_of_range(identifier + " is in no class");
}

const FunnelStep& step_named(const SimionReport& report, const std::string& name) {
  return report.funnel.at(std::ranges::find(report.funnel, name, &FunnelStep::name) -
                          report.funnel.begin());
}

std::size_t lost_at(const SimionReport& report, const std::string& step,
                    const std::string& reason) {
  std::size_t chunks = 0;
  for (const FunnelStep::Loss& loss : step_named(report, step).losses) {
    chunks += loss.reason.starts_with(reason) ? loss.chunks : 0;
  }
  return chunks;
}

}  // namespace impex::simions
