#include "tests/mining/matchers.h"
#include "tests/mining/shop.h"
#include "tests/support/program.h"

namespace impex::testing {
namespace {

TEST(Mine, FindsTheKnownImpactOfEachKindOfCommit) {
  Shop shop(Shop::Build::cmake);
  const std::string constant = shop.change("shop/config.c", "return 3", "return 4");
  const std::string comment =
      shop.change("shop/cart.c", "int sum = 0;", "/* so far */\nint sum=0;");
  const std::string docs = shop.change("README.md", "A shop", "The shop");
  const std::string test_only =
      shop.change("tests/total_test.c", "total(5)", "total(5) + total(6)");
  const std::string broken = shop.change("shop/config.c", "return 4", "return four");
  const std::string mended = shop.change("shop/config.c", "return four", "return 5");
  const std::string macro = shop.change("shop/shop.h", "TAX_FREE 100", "TAX_FREE 10");
  const std::string dead_code = shop.change("shop/cart.c", "return 1;", "return 2;");
  shop.mine();

  EXPECT_THAT(shop.statuses(), ElementsAre("traced", "traced", "traced", "reused", "traced",
                                           "skipped", "traced", "traced", "traced"));
  EXPECT_THAT(shop.changed(constant), ElementsAre("batch()"));
  EXPECT_THAT(shop.impacted(constant), UnorderedElementsAre("batch()", "total(int)", "price(int)"));
  EXPECT_THAT(shop.tests_of(constant, "total(int)"), ElementsAre("total"));
  for (const std::string& harmless : {comment, docs, test_only}) {
    EXPECT_THAT(shop.changed(harmless), IsEmpty());
    EXPECT_THAT(shop.impacted(harmless), IsEmpty());
  }

  EXPECT_THAT(shop.impex({"show", broken}).output, HasSubstr("undeclared identifier 'four'"));
  EXPECT_EQ(shop.json({"show", mended}).at("base"), test_only);
  EXPECT_THAT(shop.impacted(mended), Contains("price(int)"));

  // The macro also makes the tax test fail, which does not cost its trace.
  EXPECT_THAT(shop.changed(macro), ElementsAre("shop/shop.h::<declarations>"));
  EXPECT_THAT(shop.impacted(macro), ElementsAre("tax(int)"));
  EXPECT_THAT(shop.changed(dead_code), ElementsAre("unused()"));
  EXPECT_THAT(shop.impacted(dead_code), IsEmpty());

  const nlohmann::json predicted = shop.json({"predict", "batch", "--model", "history"});
  EXPECT_THAT(unit_names(predicted.at("predictions")), Contains("price(int)"));
  EXPECT_THAT(predicted.at("predictions").at(0).at("commits"), ElementsAre(constant, mended));

  shop.mine({"--no-shortcuts", "--db", shop.scratch("plain.db")});
  EXPECT_EQ(shop.json({"matrix"}), shop.json({"matrix", "--db", shop.scratch("plain.db")}));
}

TEST(Mine, KeepsOneIdentityThroughRenamesAndMoves) {
  Shop shop;
  shop.change("shop/config.c", "return 3", "return 4");
  for (const std::string file : {"shop/config.c", "shop/cart.c", "shop/shop.h"}) {
    shop.edit(file, "batch", "lot_size");
  }
  shop.git({"mv", "shop/config.c", "shop/tuning.c"});
  const std::string rename = shop.commit("Rename");
  shop.change("shop/tuning.c", "return 4", "return 6");
  shop.mine();

  EXPECT_THAT(shop.changed(rename), IsEmpty());
  EXPECT_THAT(shop.impacted(rename), IsEmpty());
  for (const auto& [level, name, impacted] : {std::tuple("method", "lot_size()", "price(int)"),
                                              std::tuple("class", "shop/tuning.c", "shop/cart.c"),
                                              std::tuple("file", "shop/tuning.c", "shop/cart.c")}) {
    const nlohmann::json rows = shop.json({"matrix", "--level", level}).at("rows");
    ASSERT_THAT(unit_names(rows), ElementsAre(name));
    EXPECT_EQ(rows[0].at("changes"), 2);
    EXPECT_EQ(rows[0].at("impacts").at(impacted), 2);
  }
  EXPECT_EQ(shop.json({"predict", "batch"}).at("predictions"),
            shop.json({"predict", "lot_size"}).at("predictions"));
}

TEST(Mine, ARefactoredLoopIsNotItsOwnImpact) {
  Shop shop;
  const std::string refactored =
      shop.change("shop/cart.c", "for (int i = 0; i < batch(); ++i) sum += price(unit_price);",
                  "int i = 0; while (batch() > i) { sum = sum + price(unit_price); ++i; }");
  shop.mine();
  EXPECT_THAT(shop.changed(refactored), IsEmpty());
  EXPECT_THAT(shop.impacted(refactored), IsEmpty());
}

TEST(Mine, AHangCostsOnlyItsOwnTest) {
  Shop shop(Shop::Build::cmake);
  shop.edit("shop/shop.h", "TAX_FREE 100", "TAX_FREE 10");
  const std::string hang = shop.change("shop/cart.c", "++i", "i *= 1");
  shop.mine({"--timeout", "3"});
  EXPECT_THAT(shop.impacted(hang), ElementsAre("tax(int)"));
}

}  // namespace
}  // namespace impex::testing
