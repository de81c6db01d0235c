#include <gmock/gmock.h>

#include "tests/support/program.h"
#include "tests/support/test_repository.h"

namespace impex::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const Files k_tax_project = {{"Makefile", R"(
tax_test: tax.cpp tax.h tests/tax_test.cpp
	$(CXX) -I. tax.cpp tests/tax_test.cpp -o tax_test
)"},
                             {"impex.toml", "[build]\ncommand = \"make\"\ntest = \"./tax_test\"\n"},
                             {"tax.h", R"(
struct Tax { int apply(int price); };
struct Junk { int set; long unset; };
int receipt(int total);
int fee();
int flip(int n);
long noise(Junk* junk, char* buffer);
)"},
                             {"tax.cpp", R"(
#include <stdlib.h>
#include <time.h>
#include "tax.h"
int Tax::apply(int price) { return price + 7; }
int receipt(int total) { return total * 2; }
int fee() { return 30; }
int flip(int n) { return n; }
static long mix(long address, long code, long now, long tick) { return address ^ code ^ now ^ tick; }
long noise(Junk* junk, char* buffer) {
  timespec tick;
  clock_gettime(CLOCK_MONOTONIC, &tick);
  junk->set = 1;
  return mix((long)junk, (long)&fee, time(nullptr), tick.tv_nsec);
}
)"},
                             {"tests/tax_test.cpp", R"(
#include <stdlib.h>
#include "tax.h"
int main() {
  Tax tax;
  for (int price = 10; price < 20; ++price) receipt(tax.apply(price));
  for (int n = 0; n < 10; ++n) flip(n);
  char buffer[16];
  noise((Junk*)malloc(sizeof(Junk)), buffer);
  fee();
}
)"}};

class ValueImpactTest : public ::testing::Test {
 protected:
  ValueImpactTest() { repository.commit("Add a tax", k_tax_project); }

  nlohmann::json value_impacts() const {
    return repository.json({"diff", "--values"})["value_impacted"];
  }

  TestRepository repository;
};

TEST_F(ValueImpactTest, ShowsWhatCoverageCannot) {
  repository.edit("tax.cpp", "price + 7", "price + 9");
  repository.edit("tax.cpp", "return 30", "return 31");
  repository.edit("tax.cpp", "{ return n; }", "{ return 9 - n; }");
  const auto result = repository.json({"diff", "--values"});
  EXPECT_THAT(result["impacted"], IsEmpty());
  const auto& impacts = result["value_impacted"];
  ASSERT_THAT(unit_names(impacts),
              ElementsAre("Tax::apply(int)", "fee()", "flip(int)", "receipt(int)"));
  EXPECT_EQ(impacts[0]["lost"][0], "return == price + 7");
  EXPECT_EQ(impacts[0]["gained"][0], "return == price + 9");
  EXPECT_THAT(impacts[1]["gained"], ElementsAre("return == 31"));
  EXPECT_THAT(impacts[2]["gained"], Contains("return == -n + 9"));
  EXPECT_THAT(impacts[3]["gained"], Contains("return takes 54, 56"));

  const ProcessResult text = repository.impex({"diff", "--values", "--exit-code"});
  EXPECT_THAT(text.output,
              HasSubstr("Tax::apply(int): return == price + 7 became return == price + 9"));
  EXPECT_EQ(text.exit_code, 3);
}

TEST_F(ValueImpactTest, SeesAPredicateThatWasTurnedAround) {
  repository.edit("tax.cpp", "{ return n; }", "{ return n % 3 == 1; }");
  repository.commit("Make it a predicate");
  repository.edit("tax.cpp", "n % 3 == 1", "n % 3 == 2");
  const auto impacts = value_impacts();
  ASSERT_THAT(unit_names(impacts), ElementsAre("flip(int)"));
  EXPECT_THAT(impacts[0]["lost"], Contains("return == 1 in call 2"));
  EXPECT_THAT(impacts[0]["gained"], Contains("return == 0 in call 2"));
}

TEST_F(ValueImpactTest, IgnoresAddressesClocksJunkAndRenames) {
  repository.edit("tax.cpp", "int fee() {", "int unused(int n) { return n * n; }\nint fee() {");
  repository.edit("tax.cpp", "int total) { return total * 2;", "int sum) { return sum + sum;");
  repository.edit("tax.h", "int set;", "char padding[40]; int set;");
  const auto result = repository.json({"diff", "--values"});
  EXPECT_THAT(result["value_impacted"], IsEmpty());
  EXPECT_EQ(result["value_compared_tests"], 1);
}

TEST_F(ValueImpactTest, ReplaysAnEditedTest) {
  repository.edit("tests/tax_test.cpp", "price = 10", "price = 5");
  repository.edit("tax.cpp", "return 30", "return 31");
  EXPECT_THAT(unit_names(value_impacts()), ElementsAre("fee()"));
}

TEST_F(ValueImpactTest, IsMinedShownAndLearntFrom) {
  repository.edit("tax.cpp", "price + 7", "price + 9");
  repository.commit("Raise the tax");
  repository.mine();
  EXPECT_FALSE(repository.json({"show", "HEAD"}).contains("value_impacted"));
  EXPECT_THAT(repository.impex({"predict", "Tax::apply", "--values"}).errors,
              HasSubstr("mine --values"));

  repository.mine({"--values"});
  EXPECT_THAT(unit_names(repository.json({"show", "HEAD"})["value_impacted"]),
              ElementsAre("Tax::apply(int)", "receipt(int)"));
  std::vector<std::string> predict = {"predict", "Tax::apply", "--model", "history"};
  EXPECT_THAT(unit_names(repository.json(predict)["predictions"]), Not(Contains("receipt(int)")));
  predict.emplace_back("--values");
  EXPECT_THAT(unit_names(repository.json(predict)["predictions"]), Contains("receipt(int)"));
  EXPECT_THAT(repository.impex({"report"}).output, HasSubstr("became return == price + 9"));
}

}  // namespace
}  // namespace impex::testing
