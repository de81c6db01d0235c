#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/history.h"
#include "core/prediction.h"
#include "core/simions.h"
#include "reports/document.h"

namespace impex::reports {

/// "3 of 4 changes", or "no changes yet".
std::string evidence_of(const Prediction& prediction);

/// What the answer lacks and what would help, in sentences. Empty if it lacks nothing.
std::vector<std::string> advice_for(const History& history, const Answer& answer);

/// `twins` are given if they were looked for.
std::string render_prediction(const History& history, const Answer& answer, Format format,
                              const std::optional<std::vector<Twin>>& twins = {});

}  // namespace impex::reports
