#pragma once

#include "base/answers/patch_report.h"

namespace impex::reports {

/// The one of its counts that best shows where a function began to run differently, or null.
const CountChange* deciding_place(const PatchReport::Observed& impact);

}  // namespace impex::reports
