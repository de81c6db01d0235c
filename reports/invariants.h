#pragma once

#include <string>

#include "core/invariants.h"
#include "reports/document.h"

namespace impex::reports {

/// As text, each point is followed by its invariants, as Daikon prints them. `with_candidates` adds
/// the number of candidates over the samples.
std::string render_invariants(const InvariantReport& report, bool with_candidates, Format format);

}  // namespace impex::reports
