#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/support/test_repository.h"

namespace impex::testing {

/// A small C project, committed once, whose run-time behaviour is known. `total` loops `batch()`
/// times and calls `price`; `tax` branches on the macro TAX_FREE; `unused` never runs.
class Shop : public TestRepository {
 public:
  /// With CMake and the tests `total` and `tax`, or with a script for both that is quicker to mine.
  enum class Build { cmake, script };

  explicit Shop(Build build = Build::script);

  /// Edits one file and commits.
  std::string change(const std::string& file, std::string_view from, std::string_view to);

  std::vector<std::string> changed(const std::string& commit) const;
  std::vector<std::string> impacted(const std::string& commit) const;
  std::vector<std::string> set_aside(const std::string& commit) const;
  /// The tests under which a unit was impacted.
  std::vector<std::string> tests_of(const std::string& commit, const std::string& unit) const;
  /// Of each revision, oldest first.
  std::vector<std::string> statuses() const;

  std::string first;
};

}  // namespace impex::testing
