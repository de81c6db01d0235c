#pragma once

#include <span>
#include <vector>

#include "miner/models/logistic.h"
#include "miner/models/signals.h"

// Most changes leave all other functions alone, and the rest tend to move many at once. So the
// combined model asks two questions, each a logistic regression: will the patch have a side
// effect at all, and if it has, will this function be among those impacted?

namespace impex::models {

struct Weights {
  Features<Omen> omens;
  Features<Signal> signals;
};

/// Where learning starts, and how firmly it holds on to each weight.
struct Prior {
  Weights weights;
  Weights precisions;
};

/// Fitted on real projects by bench/prediction: one for diffs, one for bare names.
Prior default_prior(bool has_edits);

struct Forecast {
  double chance_of_impact = 0;
  Scores if_any;  ///< Each candidate's probability, given that there is a side effect.
};

Forecast forecast(const Weights& weights, const Evidence& evidence);

/// The probability of each unit at `level` that holds a candidate.
Scores probabilities_at(Level level, const Snapshot& code, const Forecast& forecast);

/// The evidence about a patch, and what happened.
struct Lesson {
  Evidence evidence;
  std::vector<UnitId> side_effects;  ///< Sorted.
};

class Learner {
 public:
  explicit Learner(const Prior& prior);

  void learn(std::span<const Lesson> lessons);

  Weights weights() const;

 private:
  Regression m_omens;
  Regression m_signals;
};

}  // namespace impex::models
