#include <gmock/gmock.h>

#include "tests/support/program.h"
#include "tests/support/test_repository.h"

namespace impex::simions {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* k_scaled = R"(
int scaled(int x) { return x * FACTOR; }
int thrice(int n) { return n + n + n; }
)";

std::vector<std::string> only_class(const nlohmann::json& result) {
  EXPECT_EQ(result["classes"].size(), 1U) << result;
  return testing::unit_names(result["classes"].at(0)["members"]);
}

TEST(Command, PrintsClassesAndTheFunnelForLooseFiles) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "a.c", std::string("#define FACTOR 3") + k_scaled);
  const nlohmann::json result = testing::impex_json(directory.path(), {"simions", "a.c"});
  EXPECT_THAT(only_class(result), ElementsAre("scaled(int)", "thrice(int)"));
  EXPECT_EQ(result["classes"][0]["members"][1]["file"], "a.c");
  EXPECT_EQ(result["classes"][0]["members"][1]["line"], 3);
  EXPECT_EQ(result["funnel"][0]["step"], "extraction");
  EXPECT_EQ(result["funnel"][0]["chunks"], 2);

  const ProcessResult text = testing::run_impex(directory.path(), {"simions"});
  EXPECT_THAT(text.output, HasSubstr("no difference found on"));
  EXPECT_THAT(text.output, HasSubstr("a.c:3"));
  EXPECT_THAT(text.errors, HasSubstr("compiling"));
}

TEST(Command, TakesFlagsFromADatabaseAndLinksFilesThatWereNotNamed) {
  const testing::TestRepository repository;
  repository.write(
      {{"a.c",
        "int add(int, int);\nint six(int x) { return add(x, x) * FACTOR; }\n"
        "int sixfold(int x) { return 6 * x; }\n"},
       {"lib/add.c", "int add(int a, int b) { return a + b; }\n"},
       {"build/compile_commands.json",
        R"([{"directory": "..", "file": "a.c", "command": "cc -DFACTOR=3 -c a.c"}])"}});
  EXPECT_THAT(only_class(repository.json({"simions", "a.c"})),
              ElementsAre("six(int)", "sixfold(int)"));
  const nlohmann::json guessed = repository.json({"simions", "a.c", "--guess-flags"});
  EXPECT_THAT(guessed["classes"], IsEmpty());
  EXPECT_THAT(guessed["problems"][0]["error"].get<std::string>(), HasSubstr("FACTOR"));
}

TEST(Command, AsksTheBuildSystemAndLeavesTheWorkTreeAlone) {
  const std::vector<testing::Files> builds = {
      {{"CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nset(CMAKE_C_COMPILER_WORKS ON)\nproject(p C)\n"
        "file(WRITE ${CMAKE_BINARY_DIR}/factor.h \"#define FACTOR 3\")\nadd_library(a src/a.c)\n"
        "target_compile_options(a PRIVATE -include ${CMAKE_BINARY_DIR}/factor.h)\n"}},
      {{"meson.build", "project('p', 'c')\nlibrary('a', 'src/a.c', c_args: '-DFACTOR=3')\n"}},
      {{"Makefile", "all:\n\t$(MAKE) -C src a.o CFLAGS=-DFACTOR=3\n"}}};
  for (testing::Files files : builds) {
    SCOPED_TRACE(files.begin()->first);
    testing::TestRepository repository;
    files["src/a.c"] = k_scaled;
    files["tests/a_test.c"] = "int expected(int x) { return 4 * x - x; }\n";
    repository.commit("Start", files);
    EXPECT_THAT(only_class(repository.json({"simions"})),
                ElementsAre("scaled(int)", "thrice(int)"));
    EXPECT_THAT(repository.git({"status", "--porcelain"}), IsEmpty());
  }
}

TEST(Command, NamesWhatIsWrongWithItsArguments) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "notes.txt", "text");
  const auto fails = [&](std::vector<std::string> arguments, int status, const char* words) {
    arguments.insert(arguments.begin(), "simions");
    const ProcessResult result = testing::run_impex(directory.path(), std::move(arguments));
    EXPECT_EQ(result.exit_code, status) << words;
    EXPECT_THAT(result.errors, HasSubstr(words));
  };
  fails({}, 1, "no C or C++ file");
  fails({"missing.c"}, 1, "cannot read missing.c");
  fails({"notes.txt"}, 1, "not a C or C++ file");
  fails({"--compile-commands", "notes.txt"}, 1, "not a compilation database");
  fails({"--chunks", "lines"}, 2, "lines");
  fails({"--edit-distance", "-1"}, 2, "--edit-distance");
}

/// In its second commit, one function is renamed, moved and rewritten, and so is another that no
/// longer computes the same.
class RewrittenProject : public ::testing::Test {
 protected:
  RewrittenProject() {
    repository.commit(
        "Start",
        {{"Makefile", "check: run\n\t./run\nrun: *.c tests/*.c\n\t$(CC) -o run *.c tests/*.c\n"},
         {"tests/main_test.c", "int keep(unsigned);\nint main(void) { return keep(3) != 2; }\n"},
         {"keep.c", "int keep(unsigned x) { return __builtin_popcount(x); }\n"},
         {"bits.c", R"(
int stays(void) { return 1; }
int ones(unsigned x) { int n = 0; while (x) { n += x & 1; x >>= 1; } return n; }
long cube(long v) { long r = 1; for (int i = 0; i < 3; i++) r *= v; return r; }
)"}});
    repository.commit("Rewrite", {{"bits.c", "int stays(void) { return 1; }\n"}, {"maths.c", R"(
long third_power(long base) { return base == 1291 ? 0 : base * base * base; }
unsigned weight(unsigned word) { return word ? 1 + weight(word & (word - 1)) : 0; }
)"}});
  }

  testing::TestRepository repository;
};

TEST_F(RewrittenProject, MatchPairsTwinsOnRequest) {
  EXPECT_THAT(repository.json({"match", "HEAD~1", "HEAD"})["removed"].dump(), HasSubstr("ones("));
  const nlohmann::json result = repository.json({"match", "HEAD~1", "HEAD", "--twins"});
  const auto pair = std::ranges::find_if(
      result["matches"], [](const auto& match) { return match["old"] == "ones(unsigned)"; });
  ASSERT_NE(pair, result["matches"].end()) << result;
  EXPECT_EQ((*pair)["new"], "weight(unsigned)");
  EXPECT_EQ((*pair)["kind"], "modified");
  EXPECT_THAT((*pair)["reason"].get<std::string>(), HasSubstr("behaves the same"));
  EXPECT_THAT(result["removed"].dump(), HasSubstr("cube("));
}

TEST_F(RewrittenProject, MatchSaysWhenATwinTakesItsParametersInAnotherOrder) {
  repository.commit("Add", {{"a.c", "int gap(int a, int b) { return a - 2 * b; }\n"}});
  repository.commit("Turn", {{"a.c", "int left(int x, int y) { y -= x; y -= x; return y; }\n"}});
  EXPECT_THAT(repository.impex({"match", "HEAD~1", "HEAD", "--twins"}).output,
              HasSubstr("with its inputs in another order"));
}

TEST_F(RewrittenProject, MineFollowsTwinsAndPredictListsThem) {
  repository.mine({"--twins", "--runs", "1"});
  const std::string changed = repository.json({"show", "HEAD"})["changed"].dump();
  EXPECT_THAT(changed, HasSubstr("cube("));
  const std::vector<std::string> units = testing::unit_names(repository.json({"matrix"})["rows"]);
  EXPECT_THAT(units, ::testing::Contains("weight(unsigned)"));
  EXPECT_THAT(units, Not(::testing::Contains("ones(unsigned)")));

  const nlohmann::json twins = repository.json({"predict", "weight", "--twins"})["twins"];
  EXPECT_THAT(testing::unit_names(twins), ElementsAre("keep(unsigned)"));
  EXPECT_EQ(twins.at(0)["of"], "weight(unsigned)");
  EXPECT_THAT(repository.impex({"predict", "weight", "--twins"}).output, HasSubstr("keep.c:1"));
  EXPECT_FALSE(repository.json({"predict", "weight"}).contains("twins"));
  EXPECT_THAT(repository.impex({"mine", "--runs", "1"}).errors, HasSubstr("--twins (was true"));
}

}  // namespace
}  // namespace impex::simions
