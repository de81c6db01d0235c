#include "builders/parts/fields.h"

#include <random>

#include <gmock/gmock.h>

namespace impex::builders {
namespace {

TEST(Fields, AnyBytesSurviveAndACutLosesOnlyTheEnd) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> values(random() % 5);
    for (std::string& value : values) {
      std::generate_n(std::back_inserter(value), random() % 12,
                      [&] { return "\0\n 1x"[random() % 5]; });
    }
    Fields fields;
    fields.add_all("name", values);
    const std::string text = fields.text();
    EXPECT_EQ(Fields::parse(text).all("name"), values);

    const auto kept = Fields::parse(text.substr(0, random() % (text.size() + 1))).all("name");
    values.resize(kept.size());
    EXPECT_EQ(kept, values);
  }
}

}  // namespace
}  // namespace impex::builders
