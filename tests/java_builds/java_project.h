#pragma once

#include <optional>

#include "builders/java/systems/project.h"
#include "tests/support/test_repository.h"

namespace impex::testing {

/// A work directory with a real sandbox, JDK and build tool, for a user whose home is its own.
class JavaProject {
 public:
  explicit JavaProject(const Files& files, Settings given = {});
  JavaProject(const JavaProject&) = delete;
  JavaProject& operator=(const JavaProject&) = delete;
  ~JavaProject();

  fs::path home() const { return m_directory.path() / "home"; }
  fs::path sources() const { return m_directory.path() / "work/src"; }

  void write(const Files& files) const;
  void edit(const std::string& file, std::string_view from, std::string_view to) const;

  /// By a new builder, as in a new process.
  builders::java::Project build();
  /// By the builder of the last build(), as in a walk through a history.
  builders::java::Project build_again() { return m_build->build({}); }

  /// The content of every file in these folders of a module, by its path below them.
  Files contents(const std::vector<fs::path>& folders) const;
  fs::path on_host(const fs::path& inside) const { return m_workspace->to_host(inside); }
  /// As Workspace::name_of() has them.
  std::vector<std::string> names(const std::vector<fs::path>& paths) const;

  Settings settings;

 private:
  TemporaryDirectory m_directory;
  std::string m_real_home;
  std::optional<builders::Workspace> m_workspace;
  std::optional<builders::java::ProjectBuild> m_build;
};

/// A JUnit 4 test in the package `shop` that asserts an expression.
std::string junit_test(const std::string& name, const std::string& claim = "true");

/// Whether the class file says which source and lines it comes from.
bool has_line_numbers(const std::string& class_file);

}  // namespace impex::testing
