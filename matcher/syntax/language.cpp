#include "matcher/syntax/language.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace impex::syntax {

std::optional<Language> language_of(const std::filesystem::path& file) {
  static constexpr std::array<std::string_view, 11> k_cxx_suffixes = {
      ".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".hpp", ".hh", ".hxx", ".h++", ".H"};
  const std::string suffix = file.extension().string();
  if (suffix == ".c") {
    return Language::c;
  }
  if (std::ranges::find(k_cxx_suffixes, suffix) != k_cxx_suffixes.end()) {
    return Language::cxx;
  }
  return std::nullopt;
}

std::vector<std::string> compiler_command(Language language) {
  const bool is_c = language == Language::c;
  return {std::string(IMPEX_CLANG_DIRECTORY) + (is_c ? "/clang" : "/clang++"),
          "-resource-dir=" IMPEX_CLANG_RESOURCES, "-x", is_c ? "c" : "c++"};
}

}  // namespace impex::syntax
