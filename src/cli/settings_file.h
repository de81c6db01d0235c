#pragma once

#include <string>
#include <string_view>

#include "core/settings.h"

namespace impex::cli {

/// Reads the content of an impex.toml over the defaults. Throws an Error that names the file, the
/// line and the cause.
Settings parse_settings(std::string_view bytes, const std::string& file_name);

}  // namespace impex::cli
