#include "tests/mining/matchers.h"
#include "tests/mining/shop.h"
#include "tests/support/fake/fake_shop.h"

namespace impex::testing {
namespace {

/// Makes the tax test run `wobble`, whose loop count is `rounds`.
void add_wobble(Shop& shop, const std::string& rounds) {
  shop.edit("tests/tax_test.c", "return tax", "wobble(); return tax");
  shop.edit("shop/shop.h", "int batch", "void wobble(void);\nint batch");
  shop.write({{"shop/wobble.c", R"(#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include "shop.h"
char padding[16] = {1};
char anchor = 1;
static unsigned long dice(void) { unsigned long n; getrandom(&n, sizeof n, 0); return n; }
void wobble(void) {
  unsigned long rounds = )" + rounds +
                                    R"(;
  while (rounds > 0) --rounds;
}
)"}});
  shop.git({"add", "--all"});
  shop.git({"commit", "--quiet", "--amend", "--no-edit"});
}

class NoiseSource : public ::testing::TestWithParam<std::pair<std::string, std::string>> {};

TEST_P(NoiseSource, IsSetAsideWhileTheRealImpactIsFound) {
  Shop shop;
  add_wobble(shop, GetParam().second);
  shop.edit("shop/wobble.c", "padding[16]", "padding[72]");
  const std::string edit = shop.change("shop/config.c", "return 3", "return 4");
  shop.mine();
  EXPECT_THAT(shop.impacted(edit), UnorderedElementsAre("batch()", "total(int)", "price(int)"));
  EXPECT_THAT(shop.set_aside(edit), ElementsAre("wobble()"));
}

INSTANTIATE_TEST_SUITE_P(
    Mine, NoiseSource,
    ::testing::Values(std::pair("RandomSeed", "dice() % 1000"),
                      std::pair("SlowClock", "time(0) / 60 % 1000"),
                      std::pair("HeapOffset", "(unsigned long)malloc(8) % 4096"),
                      std::pair("LinkedAddress", "(unsigned long)&anchor % 4096")),
    [](const auto& source) { return source.param.first; });

TEST(Mine, NoiseUnderOneTestDoesNotHideAFunctionUnderAnother) {
  FakeShop shop;
  shop.edit("tests/tax.c", "int main() { return ",
            "int jitter() { return seed(); }\nint main() { return wobble() + ");
  shop.edit("tests/total.c", "int main() { return ",
            "int jitter() { return 0; }\nint main() { return wobble() + ");
  shop.commit("Wobble",
              {{"shop/wobble.c", "int wobble() { return times(batch() + jitter(), 0); }\n"}});
  const std::string edit = shop.change("shop/config.c", "return 3", "return 4");
  shop.mine();
  EXPECT_THAT(shop.tests_of(edit, "wobble()"), ElementsAre("total"));
}

TEST(Mine, ThePapersTablesLeaveOutAnImpactedFunctionThatIsAlsoNoisy) {
  FakeShop shop;
  shop.edit("tests/total.c", "return ", "return times(batch(), wobble()) + ");
  shop.commit("Wobble", {{"shop/wobble.c", "int wobble() { return times(seed(), 0); }\n"}});
  const std::string edit = shop.change("shop/config.c", "return 3", "return 4");
  shop.mine({.last = 2});
  EXPECT_THAT(shop.tests_of(edit, "wobble()"), ElementsAre("total"));
  EXPECT_EQ(shop.json({"evaluate", "--paper"}).at("left_out").at("noisy_impacts"), 1);
}

TEST(Mine, ADifferenceThatRelinkingAloneCanMakeIsSetAside) {
  FakeShop shop;
  shop.change("shop/cart.c", "times(rate(), 1)", "times(rate() + layout(), 1)");
  const std::string edit = shop.change("shop/config.c", "return 10", "return 11");
  shop.mine({.last = 2});
  EXPECT_THAT(shop.impacted(edit), IsEmpty());
  EXPECT_THAT(shop.set_aside(edit), UnorderedElementsAre("tax()", "rate()"));
}

}  // namespace
}  // namespace impex::testing
