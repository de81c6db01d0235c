#pragma once

#include <string>

#include "miner/lab/sources.h"

namespace impex::miner {

/// A linker takes an object from a static library only if something calls into it, and that
/// object's initialisers then run in every test. This says whether the set of sources that a file
/// calls into has changed, in a project that can have initialisers.
bool may_link_other_initialisers(const std::string& file, const Sources& before,
                                 const Sources& after);

}  // namespace impex::miner
