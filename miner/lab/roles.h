#pragma once

#include <string_view>

#include "core/settings.h"

namespace impex::miner {

/// What a file is for. It decides what is a unit, and which files move together in test replay.
enum class Role {
  code,            ///< C or C++ whose functions are units.
  vendored,        ///< Part of the product, but written elsewhere or by a program.
  build,           ///< Build files, templates and generators.
  test,            ///< C or C++ of the tests.
  test_framework,  ///< A copy of GoogleTest or the like.
  test_build,      ///< Build files among the tests.
  data,            ///< Anything else that a test might read.
  documentation,   ///< Prose, and settings for other tools.
};

bool belongs_to_tests(Role role);

bool is_source_path(std::string_view path);
bool is_header_path(std::string_view path);

/// Settings win; the rest is a guess from the path and, for a source, from its text.
Role role_of(std::string_view path, std::string_view text, const PathSettings& settings);

}  // namespace impex::miner
