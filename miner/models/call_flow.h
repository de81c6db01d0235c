#pragma once

#include <span>
#include <string>

#include "miner/models/scores.h"
#include "miner/models/snapshot.h"

// A function that is called more or less often passes that on to the functions it calls. These
// spread such a disturbance over the call graph: 1 is certain, and each step loses some.

namespace impex::models {

/// Raises the scores of the functions that `caller` may mean by these identifiers. A function
/// that the caller does not know yet is null.
void seed_calls(Scores& seeds, const Snapshot& code, const MethodState* caller,
                std::span<const std::string> identifiers, double strength);

/// As seed_calls(), for all the calls in the caller's body.
void seed_callees(Scores& seeds, const Snapshot& code, const MethodState& caller, double strength);

/// The seeds and what they call, directly or not, each with its strongest path.
Scores flow_to_callees(const Snapshot& code, const Scores& seeds);

/// The seeds and what calls them, directly or not.
Scores flow_to_callers(const Snapshot& code, const Scores& seeds);

}  // namespace impex::models
