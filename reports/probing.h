#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/probing.h"
#include "reports/document.h"

namespace impex::reports {

std::string render_probe_summary(const ProbeSummary& summary, std::size_t top, Format format);

/// The mutants that no test noticed. Those that impact most come first, as they are the least
/// likely to be equivalent to the original.
std::string render_survivors(const std::vector<ProbeResult>& probes, std::size_t top,
                             Format format);

}  // namespace impex::reports
