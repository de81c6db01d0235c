#pragma once

#include <string>
#include <vector>

#include "tests/support/test_repository.h"

namespace impex::testing {

/// A committed C project with two tests, `stock` and `price`, which share no function.
class Stock : public TestRepository {
 public:
  enum class Build { make, cmake };

  explicit Stock(Build build = Build::make);
};

/// The entry of `impacted` for a unit. Throws if there is none.
nlohmann::json impact_on(const nlohmann::json& report, const std::string& unit);

/// The `name` of each of `tests`.
std::vector<std::string> selected_in(const nlohmann::json& choice);

}  // namespace impex::testing
