#pragma once

#include <string>

#include "core/matching.h"
#include "core/program.h"
#include "reports/document.h"

namespace impex::reports {

/// JSON and CSV list every match. Text and Markdown only count those that stayed as and where they
/// were, unless `list_all` is set.
std::string render_matching(const Matching& matching, const Program& before, const Program& after,
                            Format format, bool list_all);

}  // namespace impex::reports
