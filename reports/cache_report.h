#pragma once

#include <cstdint>
#include <string>

#include "reports/document.h"

namespace impex::reports {

std::string render_cache(const std::string& directory, std::uintmax_t bytes, int limit_mib,
                         Format format);

}  // namespace impex::reports
