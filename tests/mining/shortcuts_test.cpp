// Changes that reach a test which runs none of the edited code. If it kept its old trace, the next
// commit would get the blame.

#include "tests/mining/matchers.h"
#include "tests/mining/shop.h"

namespace impex::testing {
namespace {

TEST(Shortcuts, RerunATestWhenACallLinksAnotherInitialiser) {
  Shop shop(Shop::Build::cmake);
  shop.commit("Add a plug-in", {{"shop/plugin.c", R"(#include "shop.h"
__attribute__((constructor)) static void enrol(void) { tax(500); }
int plugin(void) { return 2; }
)"}});
  const std::string linking = shop.change("shop/cart.c", "return 1;", "return plugin();");
  const std::string harmless = shop.change("shop/cart.c", "unit_price * 2", "2 * unit_price");
  shop.mine({"--last", "3"});
  EXPECT_THAT(shop.impacted(linking), UnorderedElementsAre("enrol()", "tax(int)"));
  EXPECT_THAT(shop.impacted(harmless), IsEmpty());
}

TEST(Shortcuts, RerunATestThatReadsThroughALink) {
  Shop shop;
  shop.write({{"tests/first.dat", "1"}, {"tests/tax_test.c", R"(#include <stdio.h>
#include "shop.h"
int main(void) { return tax(fgetc(fopen("tests/input.dat", "r"))) < 0; }
)"}});
  fs::create_symlink("first.dat", shop.path() / "tests/input.dat");
  shop.commit("Read the amount");
  shop.change("tests/first.dat", "1", "z");
  const std::string harmless = shop.change("shop/cart.c", "unit_price * 2", "2 * unit_price");
  shop.mine({"--last", "3"});
  EXPECT_EQ(shop.json({"show", harmless}).at("compared_tests"), 1);
  EXPECT_THAT(shop.impacted(harmless), IsEmpty());
}

}  // namespace
}  // namespace impex::testing
