#pragma once

#include "core/prediction.h"
#include "miner/models/experience.h"
#include "miner/models/snapshot.h"
#include "miner/models/training.h"

namespace impex::models {

/// The combined model's answer, unsorted. Its rows keep their counts and commits from the
/// paper's answer to the same question.
Answer answer_from_all_evidence(const Snapshot& code, const Experience& past,
                                const FittedWeights& weights, const Question& question,
                                Answer from_history);

}  // namespace impex::models
