#pragma once

#include <string>

#include "core/history.h"
#include "core/risk.h"
#include "reports/document.h"

namespace impex::reports {

/// The counts, the odds ratio in words, and the limits of the method.
Document fix_study_document(const FixStudy& study);

/// CSV holds the ranking alone.
std::string render_risk(const History& history, const Risk& risk, Format format);

}  // namespace impex::reports
