#pragma once

#include <string>

#include "core/files.h"

namespace impex::cli {

/// The path of the repository that a user named. A URL is first cloned into the current directory,
/// unless an earlier clone of it is there.
fs::path local_repository(const std::string& path_or_url);

}  // namespace impex::cli
