#include "miner/models/training.h"

#include "miner/models/pairs.h"

namespace impex::models {

void for_each_lesson(const History& history, std::size_t count, bool has_edits,
                     const std::function<void(Lesson)>& take) {
  const std::vector<std::size_t> usable = usable_pairs(history);
  if (usable.empty()) {
    return;
  }
  const std::size_t first = newest(std::span(usable), count).front();
  Snapshot code(history, first);
  Experience past(history);
  for (const std::size_t index : usable) {
    if (index >= first) {
      code.advance_to(index);
      const Pair& pair = history.pairs[index];
      const Patch patch = patch_of(history, pair);
      take({gather_evidence(code, past, has_edits ? patch : without_edits(patch)),
            side_effects_of(pair, Level::method)});
    }
    past.learn(index);
  }
}

FittedWeights fit_weights(const History& history) {
  // Enough to settle a few weights, and it keeps the first question after mining quick.
  constexpr std::size_t k_recent_pairs = 500;
  const auto fit = [&](bool has_edits) {
    Learner learner(default_prior(has_edits));
    for_each_lesson(history, k_recent_pairs, has_edits,
                    [&](const Lesson& lesson) { learner.learn({&lesson, 1}); });
    return learner.weights();
  };
  return {.for_diffs = fit(true), .for_names = fit(false)};
}

}  // namespace impex::models
