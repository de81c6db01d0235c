#pragma once

#include "base/answers/evaluation.h"
#include "base/history/history.h"

namespace impex::models {

/// Leaves in a history the impacts that the IMPEX paper counts. A pair that is left out keeps its
/// place, but is no longer among the usable_pairs().
PaperExclusions exclude_as_the_paper_does(History& history);

}  // namespace impex::models
