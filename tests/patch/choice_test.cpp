#include "miner/patch/choice.h"

#include <gmock/gmock.h>

#include "core/text.h"
#include "tests/patch/source_trees.h"

namespace impex::miner {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr const char* k_shapes = R"(#include "shapes.h"
#define SIDES 4
int scale = 2;
static int half(int n) { return n / 2; }
int area(int side) { return half(side * side * 2); }
#ifdef ROUND
#endif
int rim(int side) { return SIDES * side; }
int spare() { return 0; }
constexpr int corners() { return 4; }
)";

constexpr const char* k_shapes_test = R"(#include <gtest/gtest.h>
TEST(Shapes, Area) { EXPECT_EQ(area(2), rand()); }
TEST(Shapes, Rim) { EXPECT_EQ(rim(2), 8); }
)";

/// Two cases with the traces that they would leave.
class ShapesChoice : public ::testing::Test {
 protected:
  std::vector<std::string> selected_after(const std::string& file, std::string_view from,
                                          std::string_view to) {
    testing::Files edited = files;
    edited[file] = from.empty() ? std::string(to) : replace_all(files.at(file), from, to);
    EXPECT_NE(edited, files);
    const auto before = trees.read(files);
    const std::optional<Observation> seen = Observation{
        {"Shapes.Area", runs_of(*before, "Area", {"area(int)", "half(int)"}, "sizes.txt")},
        {"Shapes.Rim", runs_of(*before, "Rim", {"rim(int)"}, "shapes.h")}};
    const auto list_tests = [&] {
      ++builds;
      std::vector<TestCase> tests = new_tests;
      tests.insert(tests.end(), {seen->at("Shapes.Area").test, seen->at("Shapes.Rim").test});
      return tests;
    };
    std::vector<std::string> names;
    for (const TestChoice::Test& test :
         choose_tests(trees.reader(), {*before, *trees.read(edited), seen, list_tests}).tests) {
      if (test.is_selected()) {
        names.push_back(test.test.name);
      }
    }
    return names;
  }

  static TestRuns runs_of(const Sources& sources, const std::string& name,
                          const std::vector<std::string>& units, const std::string& opened) {
    auto trace = std::make_shared<Trace>();
    for (const std::string& unit : units) {
      trace->parts.push_back({.unit = digest_of(unit)});
    }
    std::ranges::sort(trace->parts);
    for (const Program::Member& member : sources.tests.members()) {
      if (member.name.find(name) != std::string::npos) {
        trace->test_units.push_back(test_unit_key(*member.unit));
      }
    }
    return {.test = {.name = "Shapes." + name, .framework = "gtest", .case_name = "Shapes." + name},
            .runs = 3,
            .traces = {trace},
            .opened = {opened}};
  }

  testing::SourceTrees trees;
  testing::Files files = {
      {"CMakeLists.txt", "add_library(shapes shapes.cpp)\nadd_executable(maker table.cpp)\n"},
      {"README.md", "Shapes"},
      {"shapes.h", "struct Base { virtual int id() { return 0; } };\nstruct Square : Base { };\n"},
      {"shapes.cpp", k_shapes},
      {"table.cpp", "int main() { return rim(3); }\n"},
      {"tests/shapes_test.cpp", k_shapes_test},
      {"tests/sizes.txt", "1"}};
  std::vector<TestCase> new_tests;
  int builds = 0;
};

TEST_F(ShapesChoice, AnEditToOneFunctionSelectsOnlyItsTestsAndBuildsNothing) {
  EXPECT_THAT(selected_after("shapes.cpp", "n / 2", "n >> 1"), ElementsAre("Shapes.Area"));
  EXPECT_THAT(selected_after("shapes.cpp", "int rim(int side)", "long rim(const int side)"),
              ElementsAre("Shapes.Rim"));
  EXPECT_THAT(selected_after("shapes.cpp", "half", "halve"), ElementsAre("Shapes.Area"));
  EXPECT_THAT(selected_after("shapes.cpp", "int rim(int side) { return SIDES",
                             "static int are() { return 1; }\nint rim(int side) { return are()"),
              ElementsAre("Shapes.Rim"));
  EXPECT_THAT(selected_after("shapes.cpp", "return 0", "return 1"), IsEmpty());
  EXPECT_THAT(selected_after("shapes.cpp", "return n", "/* down */ return n"), IsEmpty());
  EXPECT_THAT(selected_after("README.md", "Shapes", "Forms"), IsEmpty());
  EXPECT_EQ(builds, 0);
}

TEST_F(ShapesChoice, WhatActsWithoutBeingCalledSelectsEverything) {
  const std::vector<std::array<const char*, 3>> edits = {
      {"shapes.cpp", "SIDES 4", "SIDES 5"},
      {"shapes.cpp", "scale = 2", "scale = 3"},
      {"shapes.cpp", "corners() { return 4", "corners() { return 5"},
      {"shapes.cpp", "int spare()", "__attribute__((constructor)) int spare()"},
      {"shapes.cpp", "int spare()", "int spare() noexcept"},
      {"shapes.cpp", "int spare()", "int area(long) { return 0; }\nint spare()"},
      {"shapes.cpp", "int spare()", "int rand() { return 4; }\nint spare()"},
      {"shapes.cpp", "int spare()", "void* malloc(size_t) { return 0; }\nint spare()"},
      {"shapes.cpp", "#endif\nint rim(int side) { return SIDES * side; }",
       "int rim(int side) { return SIDES * side; }\n#endif"},
      {"shapes.h", "Base { };", "Base { int id() override { return 1; } };"},
      {"CMakeLists.txt", "add_library", "add_compile_options(-DROUND)\nadd_library"},
      {"third_party/zip.c", "", "int zip;"}};
  for (const auto& [file, from, to] : edits) {
    EXPECT_THAT(selected_after(file, from, to), ElementsAre("Shapes.Area", "Shapes.Rim")) << to;
  }
}

TEST_F(ShapesChoice, AFunctionThatAGeneratorRunsSelectsEverything) {
  files["CMakeLists.txt"] += "add_custom_command(OUTPUT table.inc COMMAND maker > table.inc)\n";
  EXPECT_THAT(selected_after("shapes.cpp", "SIDES * side", "side"),
              ElementsAre("Shapes.Area", "Shapes.Rim"));
  EXPECT_THAT(selected_after("shapes.cpp", "n / 2", "n >> 1"), ElementsAre("Shapes.Area"));
}

TEST_F(ShapesChoice, CodeThatNoTestRunsIsSuspectOnlyIfTheBuildGeneratesFiles) {
  files["CMakeLists.txt"] += "add_custom_target(check COMMAND ctest)\n";
  EXPECT_THAT(selected_after("table.cpp", "rim(3)", "rim(4)"), IsEmpty());
  files["Makefile"] = "table.inc: tool\n\t./tool > $@\n";
  EXPECT_THAT(selected_after("table.cpp", "rim(3)", "rim(4)"),
              ElementsAre("Shapes.Area", "Shapes.Rim"));
}

TEST_F(ShapesChoice, AFileSelectsTheTestsThatOpenIt) {
  EXPECT_THAT(selected_after("tests/sizes.txt", "1", "2"), ElementsAre("Shapes.Area"));
  EXPECT_THAT(selected_after("shapes.h", "struct Base", "// Licence\nstruct Base"),
              ElementsAre("Shapes.Rim"));
}

TEST_F(ShapesChoice, AnEditedOrNewCaseIsSelectedAlone) {
  EXPECT_THAT(selected_after("tests/shapes_test.cpp", "rim(2), 8", "rim(3), 12"),
              ElementsAre("Shapes.Rim"));
  EXPECT_EQ(builds, 0);
  new_tests = {{.name = "Shapes.Zero"}};
  EXPECT_THAT(selected_after("tests/shapes_test.cpp", "TEST(Shapes, Rim)",
                             "TEST(Shapes, Zero) { rim(0); }\nTEST(Shapes, Rim)"),
              ElementsAre("Shapes.Zero"));
}

}  // namespace
}  // namespace impex::miner
