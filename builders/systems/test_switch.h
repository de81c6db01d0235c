#pragma once

#include <optional>
#include <string_view>

namespace impex::builders {

/// For a project's option that decides whether its ordinary tests are built, the value that builds
/// them: true for `SHOP_BUILD_TESTS`, false for `SHOP_WITHOUT_TESTS`. Nothing for other options,
/// such as `SHOP_TEST_WITH_VALGRIND` or `BUILD_FUZZ_TESTS`.
std::optional<bool> value_that_builds_tests(std::string_view option);

}  // namespace impex::builders
