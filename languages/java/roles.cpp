#include <algorithm>
#include <set>

#include "base/support/text.h"
#include "languages/java/java.h"
#include "matcher/java/file_header.h"

namespace impex::languages::java {
namespace {

constexpr std::string_view k_build_files =
    "pom.xml *.gradle *.gradle.kts build.xml build-*.xml ivy.xml maven.xml project.xml bnd.bnd "
    "*.jj "
    "*.jjt *.g4 *.proto";
/// These can hold credentials, so no page shows them as it shows build files.
constexpr std::string_view k_build_settings =
    "gradle.properties build.properties project.properties gradlew* mvnw* *.versions.toml "
    "lombok.config manifest.mf *.jar";
constexpr std::string_view k_build_directories = ".mvn gradle buildsrc build-logic";
constexpr std::string_view k_documents =
    "package.html overview.html notice notice.* release-notes* releasenotes* .classpath .project "
    "*.iml";
constexpr std::string_view k_document_directories =
    "site xdocs changes javadoc doc-files .settings .idea";
/// Besides the usual ones, as Maven and Gradle name them.
constexpr std::string_view k_test_sets =
    "it itest test[fu]* integ*test* functionaltest* androidtest";
constexpr std::string_view k_product_roots = "src source sources java res resources";
constexpr std::size_t k_longest_header = 64'000;

matcher::java::FileHeader header_of(std::string_view text) {
  return matcher::java::header_in(matcher::java::lex(text.substr(0, k_longest_header), "{"));
}

/// The path without the folders of its package, which may well be called `example` or `test`.
std::string without_package(std::string_view path, const std::string& package) {
  const std::string folders =
      replace_all(package, ".", "/") + "/" + std::string(file_name_of(path));
  const bool lies_in_package = ("/" + std::string(path)).ends_with("/" + folders);
  return std::string(
             path.substr(0, lies_in_package ? path.size() - folders.size() : path.rfind('/') + 1)) +
         "File.java";
}

/// Whether it lies in the set `main` of a project that is not itself the data of a test. The
/// folders above `src` name a module, and that may be one for testing.
bool lies_in_main(std::string_view path) {
  const std::string rooted = "/" + std::string(path);
  const std::size_t source = rooted.find("/src/");
  const std::string_view rest = std::string_view(rooted).substr(source + 1);
  return source != std::string::npos &&
         !lies_in(rooted.substr(0, source + 1), "test tests testdata") &&
         (rest.starts_with("src/main/") || rest.starts_with("src/java/main/"));
}

/// The folder in the outermost `src` that holds a file, with its slash. Empty if there is none.
std::string_view source_set_of(std::string_view path) {
  const std::size_t source = ("/" + std::string(path)).find("/src/");
  const std::string_view rest = source == std::string::npos ? "" : path.substr(source + 4);
  return rest.substr(0, rest.find('/') + 1);
}

bool lies_in_test_set(std::string_view path) {
  return lies_among_tests(path, true) || lies_in(source_set_of(path), k_test_sets);
}

bool looks_like_test(std::string_view path, std::string_view text,
                     const matcher::java::FileHeader& header) {
  const auto is_framework = [](std::string_view name) {
    return name.starts_with("junit.") || name.starts_with("org.junit") ||
           name.starts_with("org.testng");
  };
  return std::ranges::any_of(header.wildcards, is_framework) ||
         std::ranges::any_of(header.imports,
                             [&](const auto& entry) { return is_framework(entry.second); }) ||
         text.find("extends junit.") != std::string_view::npos ||
         (has_test_name(path) && text.find("void test") != std::string_view::npos);
}

Role role_of_source(std::string_view path, std::string_view text) {
  const matcher::java::FileHeader header = header_of(text);
  const std::string place = without_package(path, header.package);
  if (lies_in(place, k_build_directories)) {
    return Role::build;
  }
  if (lies_in_main(place)) {
    const std::string module = place.substr(0, place.find("src/"));
    if (lies_among_examples(module) || lies_in(module, "benchmark* jmh *[-_]jmh")) {
      return Role::example;
    }
    return lies_in(module, k_vendor_directories) ? Role::vendored : usual_role_of_source("", text);
  }
  if (lies_in(place, "jmh")) {
    return Role::example;
  }
  const Role usual = usual_role_of_source(place, text);
  return usual == Role::code && (lies_in_test_set(place) || looks_like_test(path, text, header))
             ? Role::test
             : usual;
}

/// A resource of the product is a part of it that has no units.
Role role_of_other_file(std::string_view path, bool is_build_file) {
  const std::string_view name = file_name_of(path);
  if (matches_any(name, "package.html overview.html") || lies_in(path, "doc-files")) {
    return Role::documentation;
  }
  if (lies_in_main(path)) {
    return is_build_file ? Role::build : Role::vendored;
  }
  if (lies_in_test_set(path)) {
    return is_build_file ? Role::test_build : Role::data;
  }
  if (is_build_file || matches_any(name, k_build_settings) || lies_in(path, k_build_directories)) {
    return Role::build;
  }
  const std::size_t source = ("/" + std::string(path)).find("/src/");
  const std::string_view from_source = source == std::string::npos ? path : path.substr(source + 4);
  if (matches_any(name, k_documents) ||
      lies_in(from_source.substr(0, from_source.find('/') + 1), k_document_directories)) {
    return Role::documentation;
  }
  const bool is_resource =
      lies_in(path, k_product_roots) && !has_test_name(path) && !matches_any(name, "readme* .git*");
  return is_resource ? Role::vendored : usual_role_of_other_file(path, false);
}

}  // namespace

FileKind Java::kind_of(std::string_view path) const {
  if (path.ends_with(".java")) {
    return FileKind::source;
  }
  return matches_any(file_name_of(path), k_build_files) ? FileKind::build : FileKind::other;
}

bool Java::is_build_directory(const std::filesystem::path& folder) const {
  std::error_code unreadable;
  return matches_any(folder.filename().native(), "target build out bin") &&
         std::ranges::any_of(split(traits().project_files, ' '), [&](std::string_view file) {
           return std::filesystem::exists(folder.parent_path() / file, unreadable);
         });
}

Role Java::guess_role(std::string_view path, std::string_view text) const {
  const FileKind kind = kind_of(path);
  return kind == FileKind::source ? role_of_source(path, text)
                                  : role_of_other_file(path, kind == FileKind::build);
}

Purposes Java::purposes_in(const BuildResult& built, Builder& /*builder*/,
                           const Roles& guesses) const {
  std::set<std::string> test_files;
  for (const TestCase& test : built.tests) {
    const std::string name = test.case_name.substr(0, test.case_name.find_first_of("#$"));
    test_files.insert(name.substr(name.rfind('.') + 1) + ".java");
  }
  const auto guess_for = [&](const std::string& path) {
    const auto found = guesses.find(path);
    return found != guesses.end() ? found->second : Role::vendored;
  };
  const auto holds_test = [&](const std::string& path) {
    return guess_for(path) == Role::test && test_files.contains(std::string(file_name_of(path)));
  };
  Purposes purposes;
  for (const bool is_of_tests : {false, true}) {
    for (const BuildTarget& target : built.targets) {
      // Old builds compile the product and its tests in one go, which tells nothing about either.
      const bool is_mixed =
          is_of_tests ? purposes.empty() : std::ranges::any_of(target.sources, holds_test);
      for (const std::string& source : target.sources) {
        if (target.is_test_driver == is_of_tests && !is_mixed &&
            (guess_for(source) != Role::example || is_of_tests)) {
          purposes.emplace(source, is_of_tests ? Purpose::test : Purpose::product);
        }
      }
    }
  }
  std::erase_if(purposes, [&](const auto& file) {
    const Role guess = guess_for(file.first);
    return role_for(guess, file.second, kind_of(file.first) == FileKind::source) == guess;
  });
  return purposes;
}

}  // namespace impex::languages::java
