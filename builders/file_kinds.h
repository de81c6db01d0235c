#pragma once

#include <string_view>

namespace impex::builders {

/// These go by the name alone.
bool is_header(std::string_view path);
bool is_c_or_cxx(std::string_view path);
/// Prose, or the settings of a hosting service.
bool is_paperwork(std::string_view path);
/// In a folder where projects keep other people's code.
bool is_third_party(std::string_view path);

}  // namespace impex::builders
