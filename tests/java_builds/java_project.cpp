#include "tests/java_builds/java_project.h"

#include <cstdlib>

#include <fmt/format.h>

#include "base/support/text.h"

namespace impex::testing {

JavaProject::JavaProject(const Files& files, Settings given) : settings(std::move(given)) {
  const char* real_home = std::getenv("HOME");
  m_real_home = real_home != nullptr ? real_home : "/";
  fs::create_directories(home());
  setenv("HOME", home().c_str(), 1);
  write(files);
}

JavaProject::~JavaProject() { setenv("HOME", m_real_home.c_str(), 1); }

void JavaProject::write(const Files& files) const {
  for (const auto& [path, content] : files) {
    write_file(sources() / path, content);
  }
}

void JavaProject::edit(const std::string& file, std::string_view from, std::string_view to) const {
  const std::string text = read_file(sources() / file);
  if (text.find(from) == std::string::npos) {
    throw std::logic_error(fmt::format("{} does not hold {}", file, from));
  }
  write_file(sources() / file, replace_all(text, from, to));
}

builders::java::Project JavaProject::build() {
  namespace java = builders::java;
  const java::Jdk jdk = java::find_jdk(settings.java);
  m_build.reset();
  m_workspace.emplace(java::shared_state(settings, jdk, m_directory.path() / "cache", {}),
                      sources().parent_path(), Instrumentation());
  return m_build.emplace(*m_workspace, settings.java, jdk).build({});
}

Files JavaProject::contents(const std::vector<fs::path>& folders) const {
  Files files;
  for (const fs::path& folder : folders) {
    for (const auto& [path, state] : scan_tree(on_host(folder))) {
      if (state.kind == FileState::Kind::file) {
        files[path] = read_file(on_host(folder) / path);
      }
    }
  }
  return files;
}

std::vector<std::string> JavaProject::names(const std::vector<fs::path>& paths) const {
  std::vector<std::string> found;
  found.reserve(paths.size());
  for (const fs::path& path : paths) {
    found.push_back(m_workspace->name_of(path));
  }
  return found;
}

std::string junit_test(const std::string& name, const std::string& claim) {
  return fmt::format(
      "package shop;\npublic class {} {{\n"
      "  @org.junit.Test public void holds() {{ org.junit.Assert.assertTrue({}); }}\n}}\n",
      name, claim);
}

bool has_line_numbers(const std::string& class_file) {
  return class_file.find("LineNumberTable") != std::string::npos &&
         class_file.find("SourceFile") != std::string::npos;
}

}  // namespace impex::testing
