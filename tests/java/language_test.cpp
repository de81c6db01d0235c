#include <random>

#include <gmock/gmock.h>

#include "base/support/text.h"
#include "languages/languages.h"
#include "tests/java/sources.h"
#include "tests/support/program.h"

namespace impex::languages::java {
namespace {

using ::testing::HasSubstr;

TEST(JavaRoles, ComeFromTheSourceRootAndNotFromThePackage) {
  struct Row {
    const char* path;
    const char* text;
    Role role;
  };
  const std::vector<Row> rows = {
      {"src/main/java/org/example/test/Cart.java", "package org.example.test;", Role::code},
      {"src/com/vendor/demo/Cart.java", "package com.vendor.demo;", Role::code},
      {"shop-test/src/main/java/p/Rule.java", "package p; import org.junit.*;", Role::code},
      {"src/java/main/p/NodeTest.java", "package p; class NodeTest { void test() {} }", Role::code},
      {"core/src/p/Cart.java", "package p;", Role::code},
      {"core/src/.gitignore", "", Role::documentation},
      {"src/p/NodeTest.java", "package p; interface NodeTest {}", Role::code},
      {"src/p/CartCheck.java", "package p; import junit.framework.TestCase;", Role::test},
      {"src/p/TestCart.java", "package p; class TestCart { void testIt() {} }", Role::test},
      {"core/src/test/java/p/Helper.java", "package p;", Role::test},
      {"src/integrationTest/java/p/Helper.java", "package p;", Role::test},
      {"src/testFixtures/java/p/Helper.java", "package p;", Role::test},
      {"src/it/one/src/main/java/p/Cart.java", "package p;", Role::test},
      {"examples/one/src/main/java/p/Cart.java", "package p;", Role::example},
      {"src/main/java/p/Lexer.java", "// Generated. Do not edit.\npackage p;", Role::vendored},
      {"buildSrc/src/main/java/Plugin.java", "", Role::build},
      {"src/main/resources/docs/test/help.md", "", Role::vendored},
      {"src/shop/rates.properties", "", Role::vendored},
      {"src/test/resources/rates.properties", "", Role::data},
      {"src/main/java/p/package.html", "", Role::documentation},
      {"src/site/index.xml", "", Role::documentation},
      {"README.md", "", Role::documentation},
      {"core/pom.xml", "", Role::build},
      {".mvn/maven.config", "", Role::build},
      {"lib/parser.jar", "", Role::build},
  };
  for (const Row& row : rows) {
    EXPECT_EQ(language().guess_role(row.path, row.text), row.role) << row.path;
  }
}

TEST(Roles, EveryPathHasOneThatAFolderAboveTheProjectDoesNotChange) {
  const std::vector<std::string_view> folders = split("src main java test it p doc mysrc", ' ');
  const std::vector<std::string_view> names = split("A.java a.c pom.xml README .x src", ' ');
  std::mt19937 random(21);
  for (int round = 0; round < 2000; ++round) {
    std::string path = "src/";
    for (auto depth = random() % 4; depth > 0; --depth) {
      path += std::string(folders[random() % folders.size()]) + "/";
    }
    path += names[random() % names.size()];
    for (const Language* each : all()) {
      EXPECT_EQ(each->guess_role("shop/" + path, "package p;"),
                each->guess_role(path, "package p;"))
          << path;
    }
  }
}

TEST(LanguageChoice, FollowsTheBuild) {
  const auto language_of = [](std::string_view paths, const std::string& directory = {}) {
    return language_of_files(split(paths, ' '), directory).traits().name;
  };
  EXPECT_EQ(language_of("pom.xml src/A.java native/CMakeLists.txt native/a.c native/b.c"), "java");
  EXPECT_EQ(language_of("CMakeLists.txt a.c java/pom.xml java/A.java java/B.java"), "c++");
  EXPECT_EQ(language_of("Makefile a.c java/pom.xml java/A.java java/B.java"), "c++");
  EXPECT_EQ(language_of("Makefile a.c b.c build.gradle.kts A.java"), "java");
  EXPECT_EQ(language_of("Makefile A.java"), "java");
  EXPECT_EQ(language_of("build.xml a.c"), "c++");
  EXPECT_EQ(language_of("CMakeLists.txt pom.xml a.c A.java B.java"), "java");
  EXPECT_EQ(language_of("app/build.xml app/src/A.java tools/a.c tools/b.c"), "java");
  EXPECT_EQ(language_of("CMakeLists.txt a.c java/pom.xml java/A.java", "./java/"), "java");
  EXPECT_EQ(language_of("A.java B.java a.c"), "java");
  EXPECT_EQ(language_of("README"), "c++");
}

TEST(LanguageChoice, IsThatOfTheSidesOfAMatchOrTheOneAskedFor) {
  testing::TestRepository repo;
  const std::string first = repo.commit("java", {{"A.java", "class A { int f() { return 1; } }"}});
  const std::string second = repo.change("A.java", "1", "2");
  const std::string third = repo.commit("c", {{"Makefile", ""}, {"a.c", "int g() { return 1; }"}});
  const std::string fourth = repo.commit(
      "both", {{"a.c", "int g() { return 2; }"}, {"A.java", "class A { int f() { return 3; } }"}});
  EXPECT_THAT(repo.impex({"match", first, second}).output, HasSubstr("A.f()"));
  EXPECT_THAT(repo.impex({"match", third, fourth}).output, HasSubstr(" g()"));
  EXPECT_THAT(repo.impex({"match", third, fourth, "--language", "java"}).output,
              HasSubstr("A.f()"));
  repo.write({{"impex.toml", "language = \"java\"\n"}});
  EXPECT_THAT(repo.impex({"match", third, fourth}).output, HasSubstr("A.f()"));
  EXPECT_THAT(repo.impex({"match", third, fourth, "--language", "c++"}).output, HasSubstr(" g()"));

  const auto without_jdk = [&](const char* name) {
    return run_process(
        {.arguments = {testing::impex_program(), "match", third, fourth, "--language", name},
         .directory = repo.path(),
         .environment = {{"PATH", repo.path()}}});
  };
  EXPECT_TRUE(without_jdk("c++").succeeded());
  EXPECT_THAT(without_jdk("java").errors, HasSubstr("cannot find a JDK"));
}

TEST(LanguageChoice, ACommandThatDoesNotCoverJavaSaysSo) {
  testing::TestRepository repo;
  repo.commit("java", {{"pom.xml", ""}, {"A.java", "class A {}"}});
  for (const std::string_view command :
       {"invariants", "simions", "simions A.java", "clones transform A.java",
        "clones detect A.java A.java", "mine --values", "mine --twins", "diff --values", "probe",
        "match HEAD HEAD --twins"}) {
    const std::vector<std::string_view> words = split(command, ' ');
    const ProcessResult result = repo.impex({words.begin(), words.end()});
    EXPECT_EQ(result.exit_code, 1) << command;
    EXPECT_THAT(result.errors, ::testing::EndsWith(" does not cover Java yet\n")) << command;
  }
  EXPECT_THAT(repo.impex({"tests", "--diff", "--filter", "ctest"}).errors,
              HasSubstr("Use --filter maven or gradle."));
}

}  // namespace
}  // namespace impex::languages::java
