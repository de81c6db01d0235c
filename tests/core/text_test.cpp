#include "core/text.h"

#include <random>

#include <gmock/gmock.h>

#include "core/encoding.h"
#include "core/process.h"

namespace impex {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string random_bytes(std::mt19937& random) {
  std::string bytes(random() % 24, '\0');
  for (char& byte : bytes) {
    byte = static_cast<char>(1 + random() % 255);
  }
  return bytes;
}

TEST(NearestMatches, FindsSlipsInAnyShortenedForm) {
  const std::vector<std::string> names = {"shop::Cart::total(int) const", "shop/cart.cpp",
                                          "main()"};
  EXPECT_THAT(nearest_matches("Cart::totla", names), ElementsAre("shop::Cart::total(int) const"));
  EXPECT_THAT(nearest_matches("crat.cpp", names), ElementsAre("shop/cart.cpp"));
  EXPECT_THAT(nearest_matches("warehouse", names), IsEmpty());
}

TEST(ShellQuote, AnyWordSurvivesTheShell) {
  std::mt19937 random(1);
  std::string script = "printf '%s\\0'";
  std::string expected;
  for (int i = 0; i < 300; ++i) {
    const std::string word = random_bytes(random);
    script += " " + shell_quote(word);
    expected += word + '\0';
  }
  EXPECT_EQ(run_process({.arguments = {"sh", "-c", script}}).output, expected);
}

TEST(DecodeText, SavedFormsReadLikeTheCleanOne) {
  const std::string clean = "é\nb\n";
  EXPECT_EQ(decode_text("\xEF\xBB\xBFé\r\nb\r\n"), clean);
  EXPECT_EQ(decode_text("\xE9\rb\r"), clean);
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\xE9\0\n\0b\0\n\0", 10)), clean);
  EXPECT_EQ(decode_text(std::string("\0\xE9\0\n\0b\0\n", 8)), clean);
  EXPECT_EQ(decode_text(std::string("\xFE\xFF\xD8\x3D\xDE\x00", 6)), "😀");
}

TEST(Encoding, EscapesStrayBytesAndControls) {
  EXPECT_EQ(valid_utf8("caf\xE9 é"), "caf\\xe9 é");
  EXPECT_EQ(printable("a\x1b[31m\n"), "a\\x1b[31m\\x0a");
  EXPECT_EQ(printable_lines("a\r\n"), "a\\x0d\n");
}

TEST(Encoding, ResultsAreAlwaysValidUtf8) {
  std::mt19937 random(2);
  for (int i = 0; i < 2000; ++i) {
    const std::string bytes = random_bytes(random);
    for (const std::string& text : {decode_text(bytes), valid_utf8(bytes), printable(bytes)}) {
      ASSERT_EQ(valid_utf8(text), text);
    }
  }
}

}  // namespace
}  // namespace impex
