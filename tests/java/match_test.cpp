#include <gmock/gmock.h>

#include "base/support/text.h"
#include "tests/java/sources.h"

namespace impex::languages::java {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

Matching matching_between(const testing::Files& before, const testing::Files& after) {
  return language().match(java_program_of(before), java_program_of(after), {});
}

/// The modified units by their new names, and those that are added or removed.
std::vector<std::string> changes_in(const Matching& matching) {
  std::vector<std::string> names = concat(matching.added, matching.removed);
  for (const Match& match : matching.matches) {
    if (match.kind == MatchKind::modified) {
      names.push_back(match.new_name);
    }
  }
  return names;
}

bool is_change(const std::string& before, const std::string& after) {
  const auto file_with = [](const std::string& members) {
    const std::string text = "class A { int x, y; " + members + " }";
    EXPECT_THAT(language().outline("A.java", text).problem, IsEmpty()) << text;
    return testing::Files{{"A.java", text}};
  };
  return !changes_in(matching_between(file_with(before), file_with(after))).empty();
}

TEST(JavaMatch, TellsRefactoringsFromTheirLookalikes) {
  struct Row {
    std::string before;
    std::string refactored;
    std::string changed;
  };
  const std::vector<Row> bodies = {
      {"int s = a; return s + x;", "final int t = a; return t + this.x;",
       "int x = a; return x + x;"},
      {"int x = a; return this.x;", "int z = a; return x;", "int x = a; return x;"},
      {"for (int i = 0; i < a; i++) x += i; return x;",
       "int j = 0; while (a > j) { x = x + j; ++j; } return x;",
       "int j = 0; while (a > j) { ++j; x = x + j; } return x;"},
      {"for (int i = 0; i < a; i++) { if (i == b) continue; x++; } return x;",
       "for (int k = 0; k < a; k += 1) { if (k == b) { continue; } x++; } return x;",
       "int i = 0; while (i < a) { if (i == b) continue; x++; i++; } return x;"},
      {"return g() > 1 && g() < h() ? 1 : 0;", "return (1 < g()) && (g() < h()) ? 1 : 0;",
       "return g() > 1 && h() > g() ? 1 : 0;"},
      {"x -= a + b; return x;", "x = x - (a + b); return x;", "x = x - a + b; return x;"},
      {"x++; return x++;", "++x; return x++;", "x++; return ++x;"},
      {"if (a > 0) { if (b > 0) x = 1; } else if (b > 0) x = 2; return x;",
       "if (a > 0) { if (b > 0) { x = 1; } } else { if (b > 0) { x = 2; } } return x;",
       "if (a > 0) if (b > 0) x = 1; else if (b > 0) x = 2; return x;"},
      {"int p = 1, q[] = {}; return p;", "int p; p = 1; int[] q = {}; return p;",
       "int p = 1, q = 0; return p;"},
      {"return run(n -> n + a);", "return run(m -> m + a);", "return run(m -> m + b);"},
      {"return new B() { int n; int get() { return n + a; } }.get();",
       "return new B() { int n; @Override int get() { return (n) + a; } }.get();",
       "return new B() { int a; int get() { return a + a; } }.get();"},
      {"for (int x : list(x)) y += x; return y;", "for (int e : list(x)) y += e; return y;",
       "for (int y : list(y)) y += y; return y;"},
      {"return o instanceof B x ? x.n : 0;", "return o instanceof B x ? x.n : /* none */ 0;",
       "return o instanceof B x ? this.x.n : 0;"},
      {"return new ArrayList<String>(a).size();", "return new ArrayList<>(a).size();",
       "return new Vector<>(a).size();"},
      {"return null == o ? 1 : 0;", "return o == null ? 1 : 0;", "return o != null ? 1 : 0;"},
  };
  const auto method = [](const std::string& body) {
    return "int f(int a, int b) { " + body + " }";
  };
  for (const Row& row : bodies) {
    EXPECT_FALSE(is_change(method(row.before), method(row.refactored))) << row.refactored;
    EXPECT_TRUE(is_change(method(row.before), method(row.changed))) << row.changed;
  }

  const std::vector<Row> members = {
      {"int f(int a, int b) { return a - b; }", "int f(int b, int a) { return b - a; }",
       "int f(int b, int a) { return a - b; }"},
      {"public void f() { x++; }", R"(@Override @SuppressWarnings("all") public void f() { x++; })",
       "public synchronized void f() { x++; }"},
      {"String show() { return \"\" + x + y; }", "String text() { return \"\" + x + y; }",
       "String toString() { return \"\" + x + y; }"},
      {"@Override void run() { x = x * y + 1; }", "void run() { x = x * y + 1; }",
       "void go() { x = x * y + 1; }"},
      {"static int n = 1; abstract void f(int a);", "static int n = 1; abstract void f(int b);",
       "static int n = 2; abstract void f(int a);"},
      // A body that javac could not read may use its parameters anywhere.
      {"int f(int a, int b) { return a ^^ b; }", "int f(int a, int b) { return a ^ ^ b; }",
       "int f(int b, int a) { return a ^^ b; }"},
  };
  for (const Row& row : members) {
    EXPECT_FALSE(is_change(row.before, row.refactored)) << row.refactored;
    EXPECT_TRUE(is_change(row.before, row.changed)) << row.changed;
  }
}

testing::Files java_shop() {
  return {{"shop/Priced.java", "package shop; public interface Priced { int price(int count); }"},
          {"shop/Cart.java", R"(package shop;
            public class Cart implements Priced {
              public static final int LIMIT = 9;
              private int sum;
              public Cart(int start) { sum = start; }
              public int price(int count) { return sum * count + fee(count) - LIMIT; }
              public boolean isEmpty() { return sum == 0; }
              static int fee(int count) { int f = 0; while (count-- > 0) { f += 3; } return f; }
            })"},
          {"shop/Tax.java", "package shop; public class Tax { static int rate() { return 7; } }"},
          {"app/Main.java", R"(package app;
            import shop.Cart;
            import shop.*;
            class Main { int run(Priced p) { return new Cart(Cart.LIMIT).price(2) + p.price(1); } })"}};
}

testing::Files with_replaced(const testing::Files& files, const char* from, const char* to) {
  testing::Files replaced;
  for (const auto& [path, text] : files) {
    replaced[replace_all(path, from, to)] = replace_all(text, from, to);
  }
  return replaced;
}

TEST(JavaMatch, FollowsRenamesAndMovesIntoCallersInterfacesAndImports) {
  const testing::Files shop = java_shop();
  EXPECT_THAT(changes_in(matching_between(shop, with_replaced(shop, "price", "cost"))), IsEmpty());

  const Matching renamed = matching_between(shop, with_replaced(shop, "Cart", "Basket"));
  EXPECT_THAT(changes_in(renamed), IsEmpty());
  EXPECT_THAT(renamed.rules, ElementsAre("all methods of Cart moved to Basket"));

  const Matching repackaged = matching_between(shop, with_replaced(shop, "shop", "store"));
  EXPECT_THAT(changes_in(repackaged), IsEmpty());
  EXPECT_THAT(repackaged.rules, Contains("all methods in package shop moved to package store"));

  testing::Files moved = shop;
  const std::string fee =
      "static int fee(int count) { int f = 0; while (count-- > 0) { f += 3; } return f; }";
  moved["shop/Cart.java"] =
      replace_all(replace_all(moved["shop/Cart.java"], fee, ""), "fee(", "Tax.fee(");
  moved["shop/Tax.java"] = replace_all(moved["shop/Tax.java"], "} }", "} public " + fee + "}");
  EXPECT_THAT(changes_in(matching_between(shop, moved)), IsEmpty());

  // Both methods are still there, so the caller calls another.
  EXPECT_THAT(changes_in(matching_between(shop, with_replaced(shop, ".price(2)", ".fee(2)"))),
              ElementsAre("app.Main.run(Priced)"));
}

TEST(JavaMatch, CountsAnImportOnlyIfANameNowMeansSomethingElse) {
  const auto changes_of = [](const std::string& before, const std::string& after) {
    const std::string rest = " class A { Date now() { return new Date(max(1, 2)); } }";
    return changes_in(matching_between({{"A.java", before + rest}}, {{"A.java", after + rest}}));
  };
  EXPECT_THAT(changes_of("import java.util.*;", "import java.io.File; import java.util.Date;"),
              IsEmpty());
  EXPECT_THAT(changes_of("import a.B; import java.util.Date;", "import java.util.Date;"),
              IsEmpty());
  for (const auto& [before, after] :
       {std::pair("import java.util.Date;", "import java.sql.Date;"),
        {"import java.util.*;", "import java.sql.*;"},
        {"import java.util.*;", "import java.util.*; import java.sql.Date;"},
        {"import static a.Fast.max;", "import static a.Exact.max;"}}) {
    EXPECT_THAT(changes_of(before, after), ElementsAre("A.<declarations>")) << after;
  }
}

TEST(JavaMatch, SeesAnEditOutsideTheClassesOfACompactSourceFile) {
  const testing::Files script{{"A.java", "int n = 1; void main() {} class Inner {}"}};
  EXPECT_THAT(changes_in(matching_between(script, with_replaced(script, "1", "2"))),
              ElementsAre("A.java::<declarations>"));
}

TEST(JavaMatch, DescribesAnEdit) {
  const std::string before = R"(class A {
    void f(int n) {
      open();
      if (n > 1) {
        warn();
      }
      close();
    } })";
  const std::string after =
      replace_all(replace_all(before, "n > 1", "n > limit(2)"), "close();", "");
  const Edit edit = matching_between({{"A.java", before}}, {{"A.java", after}}).matches.back().edit;
  EXPECT_TRUE(edit.touches_control_flow && edit.touches_constant && !edit.touches_signature);
  EXPECT_THAT(edit.calls_added, ElementsAre("limit"));
  EXPECT_THAT(edit.calls_removed, ElementsAre("close"));
  EXPECT_THAT(edit.calls_within, UnorderedElementsAre("limit", "warn", "close"));
  EXPECT_THAT(edit.lines_within, ElementsAre(2, 3, 4, 5));
}

}  // namespace
}  // namespace impex::languages::java
