#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "core/files.h"

namespace impex::builders {

/// Abandons the build of a revision. It ends up as BuildResult::failure, and never leaves a
/// builder.
class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The line of a tool's output that says best what went wrong.
std::string first_error(std::string_view output);

/// Throws an Error if the disk is full, now or according to a failed tool's `output`.
void check_disk(const fs::path& directory, std::string_view output = {});

}  // namespace impex::builders
