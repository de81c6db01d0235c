#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"
#include "tests/support/test_repository.h"

namespace impex::matcher {
namespace {

using ::testing::HasSubstr;

std::string class_named(const std::string& name) {
  return "int " + name + "::f(int n) { return n * n + 1; }\n" + "int " + name +
         "::g(int n) { return n / 2 - 1; }\nvoid kept() {}\n";
}

TEST(MatchCommand, ComparesTwoRevisions) {
  testing::TestRepository repository;
  repository.commit("Start", {{"a.cpp", class_named("A") + "void gone() { stop(); }"}});
  repository.commit("Move", {{"a.cpp", class_named("B")}});
  const nlohmann::json result = repository.json({"match", "HEAD~1", "HEAD"});
  ASSERT_EQ(result["matches"].size(), 3U);
  EXPECT_EQ(result["matches"][0]["old"], "A::f(int)");
  EXPECT_EQ(result["matches"][0]["new"], "B::f(int)");
  EXPECT_EQ(result["matches"][0]["kind"], "refactored");
  EXPECT_EQ(result["matches"][2]["kind"], "same");
  EXPECT_THAT(testing::unit_names(result["removed"]), ::testing::ElementsAre("gone()"));
  EXPECT_EQ(result["rules"][0]["text"], "all methods of A moved to B");
  EXPECT_THAT(repository.impex({"match", "HEAD~1", "HEAD"}).output,
              HasSubstr("1 same, 2 refactored, 0 modified, 0 added, 1 removed."));
}

TEST(MatchCommand, ComparesTwoDirectoriesOutsideARepository) {
  const TemporaryDirectory root;
  write_file(root.path() / "old/a.c", "int f() { return 1; }");
  write_file(root.path() / "new/a.c", "int f() { return 2; }");
  write_file(root.path() / "new/b.c", "int g() {");
  const nlohmann::json result = testing::impex_json(root.path(), {"match", "old", "new"});
  EXPECT_EQ(result["matches"][0]["kind"], "modified");
  EXPECT_EQ(result["file_level"][0]["file"], "b.c");

  const ProcessResult mistyped = testing::run_impex(root.path(), {"match", "old", "knew"});
  EXPECT_EQ(mistyped.exit_code, 1);
  EXPECT_THAT(mistyped.errors, HasSubstr("'knew' is not a directory"));
}

}  // namespace
}  // namespace impex::matcher
