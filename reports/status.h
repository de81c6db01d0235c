#pragma once

#include <string>

#include "core/history.h"
#include "reports/document.h"

namespace impex::reports {

/// What was mined or skipped, and why. JSON and CSV always list every revision; text and Markdown
/// give a summary, and the list only with `every_revision`.
std::string render_status(const History& history, Format format, bool every_revision);

}  // namespace impex::reports
