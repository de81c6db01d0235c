#include "tests/mining/matchers.h"
#include "tests/mining/shop.h"

namespace impex::testing {
namespace {

/// Makes the tax test run `wobble`, whose loop count is `rounds`.
void add_wobble(Shop& shop, const std::string& rounds) {
  shop.edit("tests/tax_test.c", "return tax", "wobble(1); return tax");
  shop.edit("shop/shop.h", "int batch", "void wobble(int noisy);\nint batch");
  shop.write({{"shop/wobble.c", R"(#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include "shop.h"
char padding[16] = {1};
char anchor = 1;
static unsigned long dice(void) { unsigned long n; getrandom(&n, sizeof n, 0); return n; }
void wobble(int noisy) {
  unsigned long rounds = noisy ? )" +
                                    rounds + R"( : batch();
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
  EXPECT_THAT(shop.set_aside(edit), ElementsAre("wobble(int)"));
}

INSTANTIATE_TEST_SUITE_P(
    Mine, NoiseSource,
    ::testing::Values(std::pair("RandomSeed", "dice() % 1000"),
                      std::pair("SlowClock", "time(0) / 60 % 1000"),
                      std::pair("HeapOffset", "(unsigned long)malloc(8) % 4096"),
                      std::pair("LinkedAddress", "(unsigned long)&anchor % 4096")),
    [](const auto& source) { return source.param.first; });

TEST(Mine, NoiseUnderOneTestDoesNotHideAFunctionUnderAnother) {
  Shop shop(Shop::Build::cmake);
  shop.edit("tests/total_test.c", "return total", "wobble(0); return total");
  add_wobble(shop, "dice() % 1000");
  const std::string edit = shop.change("shop/config.c", "return 3", "return 4");
  shop.mine();
  EXPECT_THAT(shop.tests_of(edit, "wobble(int)"), ElementsAre("total"));
}

}  // namespace
}  // namespace impex::testing
