#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "core/evaluation.h"
#include "miner/models/baselines.h"
#include "miner/models/calibration.h"
#include "miner/models/combined.h"
#include "miner/models/ranking.h"

namespace impex::models {

/// What the models that work on methods said about one pair.
struct Guesses {
  Forecast combined;
  Scores coverage;
  Scores call_graph;
  Scores probes;
};

/// Keeps the score at one level.
class Judge {
 public:
  Judge(const History& history, Level level);

  /// `code` is at the pair's base.
  void test(std::size_t pair, const Snapshot& code, const Guesses& guesses);
  void learn(const Pair& pair) { m_counts.learn(pair); }

  LevelEvaluation verdict() const;

 private:
  /// A pair's units at this level. The lists are sorted.
  struct Outcome {
    std::vector<UnitId> changed;
    std::vector<UnitId> side_effects;
  };

  void punish(std::size_t pair, const Outcome& outcome);
  Ranking ranking_of(const Scores& scores, const Snapshot& code, const Outcome& outcome) const;
  void calibrate(const Ranking& probabilities);

  const History& m_history;
  Level m_level;
  PairCounts m_counts;
  std::vector<Punishment> m_punishments;
  std::map<Model, std::vector<RankingScore>> m_scores;
  Forecasts m_forecasts;
};

}  // namespace impex::models
