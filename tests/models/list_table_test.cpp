#include "miner/models/list_table.h"

#include <random>
#include <set>

#include <gmock/gmock.h>

namespace impex::models {
namespace {

TEST(ListTable, BehavesLikeAMultisetForEachList) {
  std::mt19937 random(1);
  ListTable<unsigned> table(5);
  std::vector<std::multiset<unsigned>> expected(5);
  for (int step = 0; step < 500; ++step) {
    const std::size_t list = random() % 5;
    const unsigned item = random() % 20;
    if (const auto held = expected[list].find(item); held != expected[list].end() && step % 3 > 0) {
      expected[list].erase(held);
      table.erase(list, item);
    } else {
      expected[list].insert(item);
      table.insert(list, item);
    }
    for (std::size_t each = 0; each < expected.size(); ++each) {
      ASSERT_TRUE(std::ranges::equal(table[each], expected[each])) << "step " << step;
    }
  }
}

}  // namespace
}  // namespace impex::models
