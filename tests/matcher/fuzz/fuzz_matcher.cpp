// A libFuzzer target. It splits its input as C or C++. An input with a form feed holds two
// versions of a file, which are matched as well.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/matcher/laws.h"
#include "tests/matcher/sources.h"

namespace {

void require_unbroken(const std::string& law) {
  if (!law.empty()) {
    std::fprintf(stderr, "broken law: %s\n", law.c_str());
    std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace matcher = impex::matcher;
  const std::string bytes(data, data + size);
  const std::string path = size % 4 == 0 ? "a.c" : "a.cpp";
  require_unbroken(matcher::broken_law(matcher::outline(path, bytes)));
  if (const std::size_t cut = bytes.find('\f'); cut != std::string::npos) {
    const impex::Program before = matcher::program_of({{path, bytes.substr(0, cut)}});
    const impex::Program after = matcher::program_of({{path, bytes.substr(cut + 1)}});
    require_unbroken(matcher::broken_law(matcher::match(before, after), before, after));
  }
  return 0;
}
