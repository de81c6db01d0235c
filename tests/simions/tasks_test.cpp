// Each file of bench/simions/tasks is one task: its `solve_` functions compute the same thing, and
// its `miss_` functions differ from them and from each other.

#include <gmock/gmock.h>

#include "tests/simions/search_fixture.h"
#include "tests/support/program.h"

namespace impex::simions {
namespace {

Names solutions_in(const fs::path& file) {
  const std::string text = read_file(file);
  Names names;
  for (std::size_t at = text.find("solve_"); at != std::string::npos;
       at = text.find("solve_", at + 1)) {
    names.insert(text.substr(at, text.find('(', at) - at));
  }
  return names;
}

TEST(Tasks, EverySolutionIsGroupedWithItsTaskAndNoNearMissIs) {
  const fs::path root = fs::canonical(testing::source_directory() / "bench/simions/tasks");
  const std::vector<fs::path> tasks = list_sources(root);
  ASSERT_GE(tasks.size(), 10U);
  const SimionReport report = find_simions({{.root = root, .files = tasks}}, {.jobs = 2});
  EXPECT_THAT(report.problems, ::testing::IsEmpty());

  std::map<std::string, Names> found;
  for (const SimionClass& each : report.classes) {
    const std::string& task = each.members.front().file;
    EXPECT_FALSE(found.contains(task)) << task << " is split into several classes";
    for (const Simion& member : each.members) {
      EXPECT_EQ(member.file, task);
      found[task].insert(identifier_in(member));
    }
  }
  for (const fs::path& task : tasks) {
    EXPECT_GE(solutions_in(task).size(), 5U) << task;
    EXPECT_EQ(found[task.filename()], solutions_in(task)) << task;
  }
}

}  // namespace
}  // namespace impex::simions
