#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/answers/prediction.h"
#include "base/history/history.h"

namespace impex {

/// Below this many pairs a mean is mostly chance, and its interval is too narrow.
inline constexpr std::size_t k_enough_pairs = 15;

/// With a 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// How far the matrix's row for one changed unit was from what one test pair impacted.
struct Punishment {
  std::size_t pair = 0;  ///< Index into History::pairs.
  UnitId unit = 0;
  std::uint64_t punishment = 0;
  std::uint32_t impacted = 0;  ///< Units that the pair impacted.
  bool informative = false;    ///< Neither the row nor the impacted set was empty.
};

inline constexpr std::array<std::uint64_t, 5> k_punishment_limits = {0, 5, 10, 15, 20};

/// The paper's table.
struct PunishmentTable {
  struct Band {
    std::size_t predictions = 0;
    double mean_impacted = 0;
  };

  std::array<Band, k_punishment_limits.size()> up_to;
  Band all;
};

/// Means over the test pairs that impacted an unedited unit. Within a tie, the impacted units
/// are ranked last.
struct RankingQuality {
  Model model = Model::combined;
  std::size_t pairs = 0;  ///< With none, the figures mean nothing.
  Estimate map;
  double map_with_shuffled_ties = 0;  ///< What a random order within each tie gives on average.
  double hit_rate_5 = 0;
  double hit_rate_10 = 0;
  double recall_5 = 0;
  double recall_10 = 0;
};

/// Do events that are given a probability of p happen that often?
struct Calibration {
  struct Bin {
    double from = 0;
    double to = 0;
    std::size_t forecasts = 0;
    std::size_t happened = 0;
    double mean_probability = 0;
    std::size_t pairs = 0;  ///< Those with a forecast here. The forecasts of one pair go together.
    Estimate share;         ///< That happened.
  };

  std::vector<Bin> bins;  ///< Those that hold a forecast.
  std::size_t forecasts = 0;
  double brier = 0;
  double brier_of_base_rate = 0;  ///< Of always giving the share of events that happened.
  /// 1 less the ratio of the two, so 0 is no better than that. Empty if all ended the same way.
  std::optional<Estimate> skill;
};

/// How `combined` did at one level with one kind of question.
struct QuestionQuality {
  Given given = Given::diff;
  RankingQuality ranking;
  Calibration calibration;
};

struct LevelEvaluation {
  Level level = Level::method;
  std::vector<Punishment> predictions;
  PunishmentTable all;
  PunishmentTable informative;
  std::vector<RankingQuality> models;  ///< `combined` first.
  Calibration calibration;  ///< Of `combined`, over every unedited unit of every test pair.
  std::vector<QuestionQuality> questions;  ///< That of Evaluation::given alone, or all three.
};

/// What the IMPEX paper's method leaves out of the pairs that are otherwise used.
struct PaperExclusions {
  std::size_t flawed_pairs = 0;       ///< An unedited test ends differently on the two sides.
  std::size_t edited_test_pairs = 0;  ///< Only edited or added tests could be compared.
  std::size_t unsorted_pairs = 0;     ///< An old format does not say which tests were edited.
  std::size_t quiet_pairs = 0;        ///< No impact is left.
  std::size_t edited_test_impacts = 0;
  std::size_t noisy_impacts = 0;
  std::size_t executed_edits = 0;  ///< Not left out, but added as impacts on the edited methods.
};

struct Evaluation {
  Given given = Given::diff;
  bool rolling = false;  ///< Each pair is predicted from all earlier ones, and `train` is empty.
  std::optional<std::size_t> split;      ///< The last revision that trains, if the user chose it.
  std::optional<PaperExclusions> paper;  ///< Present if that method was asked for.
  std::vector<std::size_t> train;        ///< Indexes into History::pairs.
  std::vector<std::size_t> test;
  std::vector<LevelEvaluation> levels;
  Calibration any_impact;  ///< Of Answer::chance_of_impact, over the test pairs.

  /// With fewer pairs, counts are all that can be given.
  bool has_enough_history() const { return train.size() + test.size() >= 4; }
};

}  // namespace impex
