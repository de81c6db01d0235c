#pragma once

#include <vector>

#include "core/simions.h"
#include "reports/document.h"
#include "reports/json.h"

// For the sources of this folder only.

namespace impex::reports {

Json twins_json(const std::vector<Twin>& twins);
void add_twins(const std::vector<Twin>& twins, Document& document);

}  // namespace impex::reports
