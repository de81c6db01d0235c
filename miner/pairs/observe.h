#pragma once

#include <string>

#include "core/matching.h"
#include "miner/lab/specimen.h"

namespace impex::miner {

/// Builds a specimen and traces all its tests. Returns why that failed, or nothing.
std::string observe(Specimen& specimen);

/// As observe(), but takes from `base` what cannot have changed, if shortcuts are on.
std::string observe_after(const Specimen& base, Specimen& head, const Matching& matching);

/// Whether the two trees differ only in prose that neither a build nor a test reads, so that the
/// base's observation is also the head's.
bool has_same_inputs(const Specimen& base, const Specimen& head);

}  // namespace impex::miner
