#include "builders/file_kinds.h"

#include <algorithm>
#include <initializer_list>

#include "core/text.h"

namespace impex::builders {
namespace {

using Patterns = std::initializer_list<std::string_view>;

bool has_suffix(std::string_view path, Patterns suffixes) {
  return std::ranges::any_of(suffixes, [&](auto suffix) { return path.ends_with(suffix); });
}

bool has_prefix(std::string_view path, Patterns prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return path.starts_with(prefix); });
}

}  // namespace

bool is_header(std::string_view path) {
  return has_suffix(path, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tcc"});
}

bool is_c_or_cxx(std::string_view path) {
  return is_header(path) || has_suffix(path, {".c", ".cc", ".cpp", ".cxx", ".c++", ".C"});
}

bool is_paperwork(std::string_view path) {
  return has_suffix(path, {".md", ".rst", ".adoc"}) ||
         has_prefix(path, {".git", ".travis", ".circleci", "README", "CHANGE", "LICENSE"});
}

bool is_third_party(std::string_view path) {
  std::vector<std::string_view> folders = split(path, '/');
  folders.pop_back();
  return std::ranges::any_of(folders, [](std::string_view name) {
    const std::string folder = to_lower(name);
    const Patterns exact{"_deps", "deps", "extern", "external", "vendor", "subprojects", "gtest"};
    return std::ranges::find(exact, folder) != exact.end() ||
           has_prefix(folder, {"third_party", "third-party", "thirdparty", "3rdparty", "googletest",
                               "googlemock", "gtest-", "gmock-"});
  });
}

}  // namespace impex::builders
