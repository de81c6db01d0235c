#pragma once

#include <optional>
#include <string>

#include "core/patch_report.h"
#include "core/value_impact.h"
#include "reports/document.h"

namespace impex::reports {

/// What a change did at run time, the surprises first.
std::string render_patch(const PatchReport& report, Format format,
                         const std::optional<ValueComparison>& values = {});

}  // namespace impex::reports
