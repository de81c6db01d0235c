#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/program.h"
#include "tests/support/test_repository.h"

namespace impex::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

const Files k_probed_project = {{"CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
project(shop C)
enable_testing()
add_library(shop SHARED src/shop.c)
foreach(name total greet)
  add_executable(${name}_test tests/${name}_test.c)
  target_link_libraries(${name}_test shop)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()
)"},
                                {"src/shop.c", R"(#include <sys/random.h>
int limit(void) { return 3; }
int price(int item) { return item; }
int total(void) {
  int sum = 0;
  for (int item = 0; item < limit(); ++item) sum += price(item);
  return sum;
}
int jitter(void) {
  unsigned short spins = 0;
  getrandom(&spins, sizeof spins, 0);
  while (spins > 0) --spins;
  return 0;
}
int spacing(void) { return 2; }
int greet(void) {
  int width = 0;
  while (width < spacing()) ++width;
  return 0;
}
int farewell(void) { return 0; }
int unused(void) { return 1; }
)"},
                                {"tests/total_test.c", R"(#include <assert.h>
int total(void), jitter(void), farewell(void);
int main(void) {
  jitter();
  assert(total() == 3);
  return farewell();
}
)"},
                                {"tests/greet_test.c", R"(int greet(void);
int main(void) { return greet(); }
)"}};

TEST(ProbeCommand, LearnsFromOneCommitWhatAReturnValueReaches) {
  TestRepository repository;
  repository.commit("Open the shop", k_probed_project);
  repository.mine();

  const nlohmann::json first = repository.json({"probe", "--budget", "600"});
  EXPECT_EQ(first["untested"], 1);
  EXPECT_EQ(first["left"], 0);

  // The failed assertion keeps farewell() from running, and jitter() never runs the same way.
  std::vector<std::string> probed;
  std::vector<std::string> ranked;
  const nlohmann::json answer = repository.json({"predict", "limit"});
  for (const nlohmann::json& row : answer["predictions"]) {
    if (std::ranges::count(row["sources"], "probes") > 0) {
      probed.push_back(row["unit"]);
    }
    if (row["edited"] == false) {
      ranked.push_back(row["unit"]);
    }
  }
  ranked.resize(2);
  EXPECT_THAT(probed, UnorderedElementsAre("total()", "price(int)"));
  EXPECT_THAT(ranked, UnorderedElementsAre("total()", "price(int)"));
  EXPECT_THAT(repository.json({"matrix"})["rows"], IsEmpty());
  EXPECT_THAT(repository.json({"predict", "limit", "--model", "history"})["predictions"],
              IsEmpty());

  const nlohmann::json survivors = repository.json({"probe", "spacing", "limit", "--survivors"});
  EXPECT_THAT(unit_names(survivors["survivors"]), Not(Contains("limit()")));
  EXPECT_EQ(survivors["survivors"][0]["line"], 15);
  EXPECT_EQ(survivors["survivors"][0]["impacted"], nlohmann::json({"greet()"}));
  EXPECT_THAT(repository.json({"probe"})["probes"], IsEmpty());

  repository.edit("src/shop.c", "return 2;", "return 5;");
  const std::string head = repository.commit("Widen the spacing");
  repository.edit("src/shop.c", "return 5;", "return 6;");
  repository.commit("Widen it again");
  repository.mine();
  const nlohmann::json past = repository.json({"probe", "--history"});
  EXPECT_EQ(past["still_valid"], 1);
  ASSERT_EQ(past["probes"].size(), 1);
  EXPECT_EQ(past["probes"][0]["commit"], head);
  EXPECT_EQ(
      repository.json({"evaluate", "--rolling"})["levels"]["method"]["models"]["probes"]["map"], 1);
  EXPECT_THAT(unit_names(repository.json({"probe"})["probes"]),
              UnorderedElementsAre("spacing()", "greet()"));

  const ProcessResult typo = repository.impex({"probe", "spaceing"});
  EXPECT_EQ(typo.exit_code, 1);
  EXPECT_THAT(typo.errors, HasSubstr("spacing()"));
}

}  // namespace
}  // namespace impex::testing
