#include <random>

#include <gmock/gmock.h>

#include "base/support/error.h"
#include "tests/java_builds/java_project.h"

namespace impex::testing {
namespace {

using builders::java::Module;
using builders::java::Project;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Pair;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

const Files k_plain_shop{
    {"src/shop/Cart.java", "package shop;\npublic class Cart { int total() { return 1; } }\n"},
    {"test/shop/CartTest.java", junit_test("CartTest", "new Cart().total() > 0")}};

/// Two forms of one source. Going from either to the other changes the class of `user`, whose
/// source stays as it is.
struct FarEffect {
  std::string name;
  std::array<std::string, 2> forms;
  std::string user;
};

const std::vector<FarEffect> k_far_effects{
    {"Limits",
     {"class Limits { static final int ROUNDS = 2; }",
      "class Limits { static final int ROUNDS = 6; }"},
     "class Twice { static final int BOTH = 2 * Limits.ROUNDS; }"},
    {"Tax",
     {"class Tax { static void of(long n) {} }",
      "class Tax { static void of(long n) {} static void of(int n) {} }"},
     "class Overloaded { void f() { Tax.of(1); } }"},
    {"Price",
     {"class Price { Price(long n) {} }", "class Price { Price(int n) {} }"},
     "class Constructed { Object f() { return new Price(1); } }"},
    {"Base",
     {"class Base { public Object get() { return null; } }", "class Base { }"},
     "class Heir extends Base { public String get() { return null; } }"},
    {"Rule",
     {"interface Rule { void apply(); }", "interface Rule { void check(); }"},
     "class Rules { static void take(Rule rule) {} }"},
    {"Shelf",
     {"abstract class Shelf implements AutoCloseable { }",
      "abstract class Shelf implements AutoCloseable { public abstract void close(); }"},
     "class Shelves { static Shelf open() { return null; } }"},
    {"Thread", {"", "class Thread { }"}, "class Shadowed { Thread field; }"}};

Files sources_in_forms(unsigned forms) {
  Files files{
      {"src/shop/Chained.java", "class Chained { int f() { return Twice.BOTH; } }"},
      {"src/shop/Lambda.java", "class Lambda { void f() { Rules.take(() -> {}); } }"},
      {"src/shop/Aside.java", "class Aside { int f() { return 1; } }"},
      {"test/shop/Closer.java",
       "class Closer { void f() throws Exception { try (var s = Shelves.open()) { f(); } } }"}};
  for (const FarEffect& effect : k_far_effects) {
    files["src/shop/" + effect.name + ".java"] = effect.forms.at(forms & 1U);
    files["src/shop/UserOf" + effect.name + ".java"] = effect.user;
    forms >>= 1U;
  }
  for (auto& [path, text] : files) {
    text.insert(0, "package shop;\n");
  }
  files["test/shop/ChainedTest.java"] = junit_test("ChainedTest", "Twice.BOTH == 4");
  return files;
}

Files all_classes(const JavaProject& project, const Project& built) {
  EXPECT_EQ(built.failure, "") << built.log;
  EXPECT_THAT(built.unbuilt_tests, IsEmpty());
  return project.contents(
      {built.modules.at(0).classes.at(0), built.modules.at(0).test_classes.at(0)});
}

TEST(PlainJavac, CompilingInPartGivesTheClassesOfACleanBuild) {
  JavaProject project(sources_in_forms(0));
  all_classes(project, project.build());
  const fs::path aside =
      project.on_host(project.build().modules.at(0).classes.at(0)) / "shop/Aside.class";
  const FileState untouched = state_of(aside);
  std::mt19937 random(21);
  for (const unsigned forms : {~0U, static_cast<unsigned>(random()), 0U}) {
    project.write(sources_in_forms(forms));
    const Files found = all_classes(project, project.build_again());
    JavaProject clean(sources_in_forms(forms));
    const Files expected = all_classes(clean, clean.build());
    EXPECT_EQ(found.size(), expected.size());
    for (const auto& [path, bytes] : expected) {
      EXPECT_TRUE(found.contains(path) && found.at(path) == bytes) << path << " in " << forms;
    }
  }
  EXPECT_EQ(state_of(aside), untouched);
}

TEST(PlainJavac, ABrokenTestIsLeftOutWithItsUsersAndABrokenProductFails) {
  JavaProject project(k_plain_shop);
  project.write({{"test/shop/Samples.java", "package shop;\nclass Samples { static int one() {"},
                 {"test/shop/SamplesTest.java", junit_test("SamplesTest", "Samples.one() == 1")}});
  Project built = project.build();
  EXPECT_THAT(built.modules.at(0).tests, ElementsAre("shop.CartTest"));
  EXPECT_THAT(built.unbuilt_tests,
              ElementsAre(Pair("test/shop/Samples.java",
                               StartsWith("build failed: test/shop/Samples.java:2: error: ")),
                          Key("test/shop/SamplesTest.java")));

  project.edit("test/shop/Samples.java", "one() {", "one() { return 1; } }");
  built = project.build();
  EXPECT_THAT(built.modules.at(0).tests, ElementsAre("shop.CartTest", "shop.SamplesTest"));
  EXPECT_THAT(built.unbuilt_tests, IsEmpty());

  project.edit("src/shop/Cart.java", "return 1;", "return 1");
  EXPECT_EQ(project.build().failure, "build failed: src/shop/Cart.java:2: error: ';' expected");
}

TEST(PlainJavac, AnAnnotationProcessorFindsNothingOfAnEarlierBuild) {
  JavaProject project(k_plain_shop,
                      {.java = {.class_path = {"tool", "/usr/share/java/junit4.jar"}}});
  project.write({{"tool/META-INF/services/javax.annotation.processing.Processor", "Marker"},
                 {"tool/Marker.java", R"(
    import java.util.Set;
    import javax.annotation.processing.*;
    import javax.lang.model.element.TypeElement;
    public class Marker extends AbstractProcessor {
      public Marker() {
        System.err.println("marks: " + System.setProperty("marks", "some"));
      }
      public boolean process(Set<? extends TypeElement> all, RoundEnvironment round) {
        return false;
      }
    })"}});
  ASSERT_TRUE(
      run_process({.arguments = {"javac", project.sources() / "tool/Marker.java"}}).succeeded());
  EXPECT_THAT(project.build().log, HasSubstr("marks: null"));
  project.edit("src/shop/Cart.java", "return 1;", "return 2;");
  EXPECT_THAT(project.build_again().log, HasSubstr("marks: null"));
}

TEST(PlainJavac, TheClassOfADeletedSourceIsGone) {
  JavaProject project(k_plain_shop);
  project.write({{"src/shop/Till.java", "package shop;\nclass Till { Cart cart; }\n"}});
  ASSERT_EQ(project.build().failure, "");
  fs::remove(project.sources() / "src/shop/Cart.java");
  EXPECT_THAT(project.build().failure,
              HasSubstr("src/shop/Till.java:2: error: cannot find symbol"));
}

TEST(PlainJavac, SettingsChooseRootsAndTestsAndSourcesMayBeSavedInAnyWay) {
  JavaProject project(
      {{"v2/code/shop/Latin.java", "package shop;\r\nclass Latin { String s = \"\xE9\"; }\r\n"},
       {"v2/code/shop/Marked.java",
        "\xEF\xBB\xBFpackage shop;\nclass Marked { String s = \"é\"; }\n"},
       {"v2/code/drafts/Draft.java", "not Java"},
       {"v2/code/my checks/shop/CartCheck.java", junit_test("CartCheck")},
       {"v2/code/my checks/shop/SlowCheck.java", junit_test("SlowCheck")}},
      {.java = {.test_classes = {"*Check"},
                .excluded_test_classes = {"shop.Slow*"},
                .sources = {"code", "v*/code"},
                .test_sources = {"**/my checks"},
                .excluded_sources = {"**/drafts"}}});
  const Project built = project.build();
  ASSERT_EQ(built.failure, "");
  const Module& module = built.modules.at(0);
  EXPECT_THAT(project.names(module.sources), ElementsAre("v2/code"));
  EXPECT_THAT(module.tests, ElementsAre("shop.CartCheck"));
  EXPECT_THAT(project.contents(module.classes),
              ElementsAre(Pair("shop/Latin.class", HasSubstr("é")),
                          Pair("shop/Marked.class", HasSubstr("é"))));
}

TEST(PlainJavac, ACommentInAnotherEncodingThanTheBuildNamesIsNoError) {
  JavaProject project(k_plain_shop);
  project.settings.build.options = {"-encoding", "UTF-8"};
  project.write({{"src/shop/Latin.java", "package shop; // Ren\xE9\nclass Latin {}\n"}});
  EXPECT_EQ(project.build().failure, "");
}

TEST(PlainJavac, TheGeneratorRunsAgainOnlyIfWhatItReadHasChanged) {
  JavaProject project(k_plain_shop, {.java = {.generate_command = "cp zones/* \"$GENERATED\""}});
  project.write({{"zones/asia", "9"}, {"README", ""}});
  const auto generated = [&](bool should_run) {
    const Project built = project.build();
    EXPECT_EQ(built.log.find("cp zones") != std::string::npos, should_run) << built.log;
    const std::vector<fs::path>& path = built.modules.at(0).class_path;
    return project.contents({*std::ranges::find(path, "generated", &fs::path::filename)});
  };
  EXPECT_EQ(generated(true), (Files{{"asia", "9"}}));
  project.write({{"README", "Zones."}});
  EXPECT_EQ(generated(false), (Files{{"asia", "9"}}));
  project.write({{"zones/asia", "8"}});
  EXPECT_EQ(generated(true), (Files{{"asia", "8"}}));
  project.write({{"zones/europe", "1"}});
  EXPECT_EQ(generated(true), (Files{{"asia", "8"}, {"europe", "1"}}));
}

TEST(PlainJavac, AJdkThatIsMissingOrRefusesTheLevelIsNoFaultOfTheRevision) {
  JavaProject project(k_plain_shop);
  const auto build = [&] { project.build(); };
  project.settings.build.options = {"-source", "1.4"};
  EXPECT_THAT(build, ThrowsMessage<Error>(HasSubstr("refuses source level 4")));
  project.settings.build.options = {"--release", "49"};
  EXPECT_THAT(build, ThrowsMessage<Error>(HasSubstr("refuses source level 49")));
  project.settings.build.options = {"-source", "1.88"};
  EXPECT_THAT(project.build().failure, HasSubstr("1.88"));
  project.settings.java.class_path = {"/usr/share/java/absent.jar"};
  EXPECT_THAT(build, ThrowsMessage<Error>(HasSubstr("absent.jar")));
  project.settings.java.jdk = project.home();
  EXPECT_THAT(build, ThrowsMessage<Error>(HasSubstr("is no JDK")));
}

}  // namespace
}  // namespace impex::testing
