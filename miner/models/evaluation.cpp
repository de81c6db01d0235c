#include "miner/models/evaluation.h"

#include "miner/models/judge.h"
#include "miner/models/pairs.h"

namespace impex::models {
namespace {

/// Walks the history once, oldest pair first. A model only ever sees the snapshot and the
/// experience, which hold nothing of the pair under test or of later ones.
class Trial {
 public:
  Trial(const History& history, const EvaluationOptions& options)
      : m_history(history),
        m_has_edits(options.has_edits),
        m_code(history, 0),
        m_past(history),
        m_coverage(history),
        m_learner(options.prior.value_or(default_prior(options.has_edits))) {
    for (const Level level : k_levels) {
      if (options.level.value_or(level) == level) {
        m_judges.emplace_back(history, level);
      }
    }
  }

  void run(std::size_t index, bool is_tested, bool is_learnt) {
    const Pair& pair = m_history.pairs[index];
    m_code.advance_to(index);
    const Patch patch = patch_of(m_history, pair);
    const Lesson lesson{gather_evidence(m_code, m_past, m_has_edits ? patch : without_edits(patch)),
                        side_effects_of(pair, Level::method)};
    if (is_tested) {
      test(index, patch, lesson);
    }
    if (is_learnt) {
      m_learner.learn({&lesson, 1});
      m_past.learn(index);
      for (Judge& judge : m_judges) {
        judge.learn(pair);
      }
    }
  }

  void conclude(Evaluation& evaluation) const {
    for (const Judge& judge : m_judges) {
      evaluation.levels.push_back(judge.verdict());
    }
    evaluation.any_impact = m_any_impact.calibration();
  }

 private:
  void test(std::size_t index, const Patch& patch, const Lesson& lesson) {
    Guesses guesses{.combined = forecast(m_learner.weights(), lesson.evidence)};
    m_any_impact.add(guesses.combined.chance_of_impact, !lesson.side_effects.empty());
    if (!lesson.side_effects.empty()) {
      guesses.coverage = m_coverage.scores(m_code, patch);
      guesses.call_graph = call_graph_baseline(m_code, patch);
      guesses.probes = probe_shares(m_code, patch);
    }
    for (Judge& judge : m_judges) {
      judge.test(index, m_code, guesses);
    }
  }

  const History& m_history;
  bool m_has_edits;
  Snapshot m_code;
  Experience m_past;
  CoverageBaseline m_coverage;
  Learner m_learner;
  std::vector<Judge> m_judges;
  Forecasts m_any_impact;
};

}  // namespace

Evaluation evaluate(const History& history, const EvaluationOptions& options) {
  const std::vector<std::size_t> usable = usable_pairs(history);
  const auto split =
      usable.begin() + static_cast<std::ptrdiff_t>(options.rolling ? 0 : 2 * usable.size() / 3);
  Evaluation evaluation{
      .rolling = options.rolling, .train = {usable.begin(), split}, .test = {split, usable.end()}};

  Trial trial(history, options);
  for (const std::size_t pair : evaluation.train) {
    trial.run(pair, /*is_tested=*/false, /*is_learnt=*/true);
  }
  for (const std::size_t pair : evaluation.test) {
    trial.run(pair, /*is_tested=*/true, /*is_learnt=*/options.rolling);
  }
  trial.conclude(evaluation);
  return evaluation;
}

}  // namespace impex::models
