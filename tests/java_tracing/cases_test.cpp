#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/java_tracing/java_shop.h"

namespace impex::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Pair;

std::map<std::string, std::string> verdicts_of(const BuiltShop::Results& results) {
  std::map<std::string, std::string> verdicts;
  for (const auto& [name, result] : results) {
    verdicts[name] = name_of(result.verdict);
  }
  return verdicts;
}

TEST(JavaCases, AreFoundAndJudgedInEachGenerationOfJUnit) {
  const BuiltShop shop(
      java_shop({{"Cart", "public class Cart { static int size() { return 2; } }"}},
                {{"BaseTest", R"(public abstract class BaseTest extends junit.framework.TestCase {
          public void testInherited() { Cart.size(); } })"},
                 {"OldTest",
                  "public class OldTest extends BaseTest { public void testFails() { fail(); } }"},
                 {"Sized", R"(public class Sized extends junit.framework.TestCase {
          static boolean isReady;
          final int size;
          Sized(int size) { super("fits"); this.size = size; }
          public void fits() { assertTrue(isReady && Cart.size() <= size); } })"},
                 {"SuiteTest", R"(import junit.framework.*;
          public class SuiteTest { public static Test suite() {
            TestSuite suite = new TestSuite();
            suite.addTest(new Sized(2));
            suite.addTest(new Sized(1));
            return new junit.extensions.TestSetup(suite) {
              protected void setUp() { Sized.isReady = true; } }; } })"},
                 {"FourTest", junit4_class("FourTest", R"(
          @Test(expected = Error.class) public void expects() { throw new Error(); }
          @Ignore @Test public void ignored() {}
          @Test public void assumes() { Assume.assumeTrue(false); })")},
                 {"AbstractTest", R"(@org.junit.runner.RunWith(org.junit.runners.JUnit4.class)
          public abstract class AbstractTest { @org.junit.Test public void isNoCase() {} })"},
                 {"OuterTest", R"(import org.junit.*;
          @org.junit.runner.RunWith(org.junit.experimental.runners.Enclosed.class)
          public class OuterTest {
            static boolean isReady;
            @BeforeClass public static void prepare() { isReady = true; }
            public static class Member { @Test public void waits() { Assert.assertTrue(isReady); } }
          })"},
                 {"FiveTest", R"(import org.junit.jupiter.api.*;
          import org.junit.jupiter.params.*;
          class FiveTest {
            @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2, 3})
            void each(int n) { Cart.size(); }
            @Disabled @Test void disabled() {}
            static class Member { @Test void passes() {} }
            class Unreached { @org.junit.Test public void isNoCase() {} }
            @Nested class Inner { @Test void passes() {} } })"}}),
      {"*Test", "*Test$*"});
  const BuiltShop::Results results = shop.run(shop.test_names());
  EXPECT_EQ(verdicts_of(results),
            (std::map<std::string, std::string>{{"shop.OldTest.testInherited", "passed"},
                                                {"shop.OldTest.testFails", "failed"},
                                                {"shop.Sized.fits", "passed"},
                                                {"shop.Sized.fits #2", "failed"},
                                                {"shop.FourTest.expects", "passed"},
                                                {"shop.FourTest.ignored", "skipped"},
                                                {"shop.FourTest.assumes", "skipped"},
                                                {"shop.OuterTest.Member.waits", "passed"},
                                                {"shop.FiveTest.Member.passes", "passed"},
                                                {"shop.FiveTest.each", "passed"},
                                                {"shop.FiveTest.disabled", "skipped"},
                                                {"shop.FiveTest.Inner.passes", "passed"}}));
  EXPECT_THAT(counters_in(results.at("shop.FiveTest.each")),
              Contains(Pair("shop/Cart.size()I", ElementsAre(3))));
}

TEST(JavaCases, CountBlocksAndCallsAndSayWhereTheyStopped) {
  const BuiltShop shop(java_shop({{"Cart", R"(import java.util.*;
      public class Cart implements Comparable<Cart> {
        static int odd(int n) { if (n % 2 == 1) { return 1; } return 0; }
        static int weight() { return 1; }
        public int compareTo(Cart other) { return weight(); }
        static void sort() { Collections.max(Arrays.asList(new Cart(), new Cart(), new Cart())); }
        static Object wrap(boolean a) { return new StringBuilder(a ? new String("a") : "b"); }
        static void race() throws Exception {
          Thread[] threads = new Thread[4];
          for (int t = 0; t < 4; t++) {
            threads[t] = new Thread(() -> { for (int i = 0; i < 100000; i++) { odd(i); } });
            threads[t].start();
          }
          for (Thread thread : threads) { thread.join(); }
        }
        static void quit() { System.exit(0); }
        static void hang() { while (true) { } }
        static int ping(int n) { return pong(n) + 1; }
        static int pong(int n) { return ping(n) + 1; }
      })"}},
                                 {{"CartTest", junit4_class("CartTest", R"(
      @Test public void a_exits() { Cart.weight(); Cart.quit(); }
      @Test public void b_sorts() { Cart.sort(); Cart.wrap(true); }
      @Test public void c_halts() { Runtime.getRuntime().halt(3); }
      @Test public void d_races() throws Exception { Cart.race(); }
      @Test public void e_overflows() { Cart.pong(0); }
      @Test public void hangs() { Cart.hang(); })")}}));
  std::vector<std::string> names = shop.test_names();
  names.pop_back();
  BuiltShop::Results results = shop.run(names);
  results.merge(shop.run({"shop.CartTest.hangs"}, {.timeout = 2}));
  const auto stop_of = [&](const std::string& test) {
    return results.at("shop.CartTest." + test).stops.at(0).at(0)->symbol;
  };

  // The library calls the bridge, and both calls count for the place that called the library.
  EXPECT_THAT(calls_in(results.at("shop.CartTest.b_sorts")),
              IsSupersetOf({Pair("sort -> compareTo", 2), Pair("compareTo -> weight", 2)}));
  EXPECT_THAT(counters_in(results.at("shop.CartTest.d_races")),
              Contains(Pair("shop/Cart.odd(I)I", ElementsAre(400000, 200000, 200000))));

  const RunResult& exit = results.at("shop.CartTest.a_exits");
  EXPECT_EQ(exit.verdict, Verdict::crashed);
  EXPECT_EQ(exit.problem, "");
  EXPECT_TRUE(counters_in(exit).contains("shop/Cart.weight()I"));
  EXPECT_EQ(stop_of("a_exits"), "shop/Cart.quit()V");
  EXPECT_EQ(stop_of("e_overflows"), "shop/Cart.ping(I)I");
  EXPECT_EQ(stop_of("hangs"), "shop/Cart.hang()V");
  EXPECT_EQ(results.at("shop.CartTest.hangs").problem, "stopped at the time limit of 2 s");
  EXPECT_FALSE(results.at("shop.CartTest.hangs").calls) << "they refer to counts that are gone";
  EXPECT_EQ(results.at("shop.CartTest.c_halts").verdict, Verdict::crashed);
  EXPECT_THAT(results.at("shop.CartTest.c_halts").footprint.unobserved, HasSubstr("JVM ended"));
}

}  // namespace
}  // namespace impex::testing
