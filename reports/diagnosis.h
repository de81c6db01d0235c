#pragma once

#include <string>

#include "core/diagnosis.h"
#include "reports/document.h"

namespace impex::reports {

/// What `impex doctor` found. Text shows the end of each log, and JSON all of it.
std::string render_diagnosis(const Diagnosis& diagnosis, Format format);

}  // namespace impex::reports
