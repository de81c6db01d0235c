#pragma once

#include <string>

#include "core/simions.h"
#include "reports/document.h"

namespace impex::reports {

std::string render_simions(const SimionReport& report, Format format);

}  // namespace impex::reports
