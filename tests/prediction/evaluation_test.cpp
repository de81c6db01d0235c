#include "miner/evaluation/evaluation.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "miner/evaluation/calibration.h"
#include "miner/prediction/signals/signals.h"
#include "tests/prediction/history_builder.h"

namespace impex::models {
namespace {

using ::testing::ElementsAre;
using testing::HistoryBuilder;

/// Row s after training: a 4, b 3, c 1.
HistoryBuilder worked_example() {
  HistoryBuilder builder({{"s"}, {"t"}, {"a"}, {"b"}, {"c"}, {"d"}});
  builder.pair({"s"}, {"a", "b", "c"});
  builder.pair({"s"}, {"a", "b"});
  builder.pair({}, {});
  builder.pair({"s"}, {"a", "b"});
  builder.pair({"s"}, {"d"}).compared_tests = 0;
  builder.pair({"s"}, {"a"});
  builder.pair({"s", "t"}, {"c", "d"});
  builder.pair({"s"}, {});
  return builder;
}

LevelEvaluation of_methods(const History& history, bool rolling = false) {
  return evaluate(history, {.rolling = rolling, .level = Level::method}).levels.at(0);
}

RankingQuality quality_of(const LevelEvaluation& level, Model model) {
  return *std::ranges::find(level.models, model, &RankingQuality::model);
}

TEST(Evaluation, SplitsThePairsThatChangedCodeAndHadATest) {
  const Evaluation evaluation = evaluate(worked_example().history(), {});

  EXPECT_THAT(evaluation.train, ElementsAre(0, 1, 3, 5));
  EXPECT_THAT(evaluation.test, ElementsAre(6, 7));
  EXPECT_EQ(evaluation.levels.size(), 4);
}

TEST(Evaluation, SplitsAfterAGivenRevision) {
  const Evaluation evaluation = evaluate(worked_example().history(), {.split = 2});

  EXPECT_THAT(evaluation.train, ElementsAre(0, 1));
  EXPECT_THAT(evaluation.test, ElementsAre(3, 5, 6, 7));
}

TEST(Evaluation, LeavesOutWhatThePaperDoes) {
  HistoryBuilder builder({{.name = "s", .file = "s.c", .tests = {}}, {"a", "a.c"}, {"b", "b.c"}});
  builder.pair({"s"}, {"a"}).verdicts = {{.test = "new", .test_was_edited = true}};
  builder.pair({"s"}, {"b"}).verdicts = {{.test = "old"}};
  builder.pair({"s"}, {"b"}).replayed_tests = 1;
  Pair& noisy = builder.pair({"s"}, {"a", "b"});
  noisy.unsteady = {builder.id("b")};
  Pair& edited = builder.pair({"s"}, {"a", "b"});
  edited.compared_tests = 2;
  edited.replayed_tests = 1;
  edited.replayed_witnesses = {{1}};
  edited.impacted.front().tests = {0, 1};
  edited.impacted.back().tests = {1};
  Pair& old = builder.pair({"s"}, {"b"});
  old.compared_tests = 2;
  old.replayed_tests = 1;
  builder.pair({"s"}, {});
  builder.pair({"s"}, {"b"});

  const Evaluation evaluation = evaluate(builder.history(), {.follows_paper = true});

  EXPECT_THAT(evaluation.paper, ::testing::Optional(::testing::FieldsAre(1, 1, 1, 1, 1, 1, 0)));
  EXPECT_THAT(evaluation.train, ElementsAre(0, 3, 4));
  EXPECT_THAT(evaluation.test, ElementsAre(7));
  ASSERT_EQ(evaluation.levels.size(), 2);
  // Only a.c is left in the row, three times.
  EXPECT_EQ(evaluation.levels.back().predictions.at(0).punishment, 3);
}

TEST(Evaluation, ThePaperCountsAnEditAsImpactedIfAnUneditedTestRanIt) {
  HistoryBuilder builder({{"s", "s.c"}, {"a", "a.c"}});
  builder.pair({"s"}, {});
  builder.pair({"s"}, {"s"});
  builder.pair({"s"}, {}).unsteady = {builder.id("s")};
  builder.pair({"s"}, {}).unmeasured = {{.tests = {"t0"}}};
  builder.pair({"s"}, {}).replayed_witnesses = {{0}};
  builder.pair({"s"}, {});
  builder.update({.name = "s", .file = "s.c", .tests = {1}});
  builder.pair({"s"}, {"a"});

  const Evaluation evaluation = evaluate(builder.history(), {.split = 6, .follows_paper = true});

  EXPECT_THAT(evaluation.paper, ::testing::Optional(::testing::FieldsAre(0, 0, 0, 4, 0, 0, 2)));
  EXPECT_THAT(evaluation.train, ElementsAre(0, 1));
  EXPECT_EQ(evaluation.levels.back().predictions.at(0).impacted, 2);
}

TEST(Evaluation, PunishesAWorkedExample) {
  const LevelEvaluation level = of_methods(worked_example().history());

  ASSERT_EQ(level.predictions.size(), 3);
  EXPECT_EQ(level.predictions[0].punishment, (4 + 3) - (1 + 0));
  EXPECT_TRUE(level.predictions[0].informative);
  for (const Punishment& by_default : {level.predictions[1], level.predictions[2]}) {
    EXPECT_EQ(by_default.punishment, 0);
    EXPECT_FALSE(by_default.informative);
  }
  EXPECT_EQ(level.all.up_to[0].predictions, 2);
  EXPECT_EQ(level.all.up_to[1].predictions, 2);
  EXPECT_EQ(level.all.up_to[2].predictions, 3);
  EXPECT_DOUBLE_EQ(level.all.all.mean_impacted, 4.0 / 3);
  EXPECT_EQ(level.informative.all.predictions, 1);
  EXPECT_EQ(level.informative.up_to[0].predictions, 0);
}

TEST(Evaluation, RanksOnlyUneditedUnitsOfPairsThatImpactedOne) {
  const LevelEvaluation level = of_methods(worked_example().history());

  EXPECT_EQ(level.models.size(), 8);
  EXPECT_EQ(quality_of(level, Model::history).pairs, 1);
  EXPECT_DOUBLE_EQ(quality_of(level, Model::history).map.value, (1.0 / 3 + 2.0 / 4) / 2);
}

TEST(Evaluation, EachBaselineFindsWhatItsOwnEvidenceShows) {
  HistoryBuilder builder({{.name = "s", .calls = {"callee"}, .tests = {1}},
                          {"other"},
                          {"callee"},
                          {.name = "covered", .tests = {1}},
                          {"usual"},
                          {"partner"},
                          {"probed"}});
  builder.pair({"other"}, {"usual"});
  builder.pair({"s", "partner"}, {});
  builder.probe("s", 2, {{"probed", 1}});
  const std::map<Model, std::string> finds = {{Model::popular, "usual"},
                                              {Model::co_change, "partner"},
                                              {Model::coverage, "covered"},
                                              {Model::call_graph, "callee"},
                                              {Model::probes, "probed"}};
  for (const auto& [finder, impacted] : finds) {
    HistoryBuilder future = builder;
    future.pair({"s"}, {impacted});
    for (const RankingQuality& quality : of_methods(future.history()).models) {
      if (quality.model != Model::combined) {
        EXPECT_DOUBLE_EQ(quality.map.value, quality.model == finder ? 1 : 1.0 / 6)
            << name_of(quality.model) << " on " << impacted;
      }
    }
  }
}

TEST(Evaluation, OnlyRollingLearnsFromEarlierTestPairs) {
  HistoryBuilder builder({{"s"}, {"t"}, {"a"}, {"b"}});
  for (int count = 0; count < 4; ++count) {
    builder.pair({"t"}, {});
  }
  builder.pair({"s"}, {"a"});
  builder.pair({"s"}, {"a"});

  EXPECT_DOUBLE_EQ(quality_of(of_methods(builder.history()), Model::history).map.value, 1.0 / 3);
  EXPECT_DOUBLE_EQ(quality_of(of_methods(builder.history(), true), Model::history).map.value,
                   (1.0 / 3 + 1) / 2);
}

TEST(Evaluation, AProbeCountsFromItsRevisionOn) {
  HistoryBuilder builder({{"s"}, {"a"}, {"b"}, {"c"}});
  builder.pair({"s"}, {"a"});
  builder.probe("s", 1, {{"a", 1}});

  EXPECT_DOUBLE_EQ(quality_of(of_methods(builder.history()), Model::probes).map.value, 1.0 / 3);
  builder.pair({"s"}, {"a"});
  EXPECT_DOUBLE_EQ(quality_of(of_methods(builder.history()), Model::probes).map.value, 1);
}

/// Every figure that depends on a prediction.
std::vector<double> figures_of(const Evaluation& evaluation) {
  std::vector<double> figures = {evaluation.any_impact.brier};
  for (const LevelEvaluation& level : evaluation.levels) {
    for (const QuestionQuality& question : level.questions) {
      figures.push_back(question.calibration.brier);
      figures.push_back(question.ranking.map.value);
    }
    for (const RankingQuality& model : level.models) {
      figures.push_back(model.map.value);
      figures.push_back(model.map_with_shuffled_ties);
    }
    for (const Punishment& prediction : level.predictions) {
      figures.push_back(static_cast<double>(prediction.punishment));
    }
  }
  return figures;
}

// The later pairs stay in the history, with all their changes, impacts, new functions and probes,
// but without a comparable test they are not scored. So is the last scored pair's own outcome
// open to change: its updates and the probe at its revision.
TEST(Evaluation, ChangingTheFutureChangesNoEarlierPrediction) {
  constexpr std::size_t k_past = 25;
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const EvaluationOptions options{
        .rolling = true, .level = k_levels[seed], .given = k_givens[seed - 1]};
    History past = testing::random_history(seed, k_past).history();
    past.pairs.back().updates.clear();
    past.probes.pop_back();
    const std::vector<double> expected = figures_of(evaluate(past, options));

    for (const unsigned future_seed : {100U, 200U}) {
      History whole = testing::random_history(seed, 2 * k_past, k_past, future_seed).history();
      EXPECT_NE(figures_of(evaluate(whole, options)), expected);
      for (Pair& pair : std::span(whole.pairs).subspan(k_past)) {
        pair.compared_tests = 0;
      }
      EXPECT_EQ(figures_of(evaluate(whole, options)), expected);
    }
  }
}

TEST(Evaluation, AModelSeesNoMoreOfAChangeThanItIsGiven) {
  const History history = testing::random_history(6, 20).history();
  const auto figures_after = [&](Given given, const std::vector<Change>& changed) {
    History altered = history;
    altered.pairs.back().changed = changed;
    const Patch patch = patch_of(altered, altered.pairs.back(), given);
    TrainingPairs past(altered);
    for (std::size_t pair = 0; pair + 1 < altered.pairs.size(); ++pair) {
      past.learn(pair);
    }
    const PatchFeatures features =
        features_of(CodeState(altered, altered.pairs.size() - 1), past, patch);
    std::vector figures(features.patch_signals.values.begin(), features.patch_signals.values.end());
    for (const auto& [method, signals] : features.candidates) {
      figures.insert(figures.end(), signals.values.begin(), signals.values.end());
    }
    return figures;
  };
  // f0 and f4 are in one file, and f1 is in another.
  const Change edit{.unit = history.initial[0].unit};
  const Change other_edit{.unit = edit.unit, .edit = {.tokens_added = 9, .calls_added = {"f7"}}};
  const Change other_method{.unit = history.initial[4].unit};
  const Change other_file{.unit = history.initial[1].unit};

  EXPECT_NE(figures_after(Given::diff, {edit}), figures_after(Given::diff, {other_edit}));
  EXPECT_EQ(figures_after(Given::names, {edit}), figures_after(Given::names, {other_edit}));
  EXPECT_NE(figures_after(Given::names, {edit}), figures_after(Given::names, {other_method}));
  EXPECT_EQ(figures_after(Given::files, {other_edit}), figures_after(Given::files, {other_method}));
  EXPECT_NE(figures_after(Given::files, {edit}), figures_after(Given::files, {other_file}));
}

TEST(Evaluation, GivenFilesTheHistoryModelReadsTheRowOfTheFile) {
  HistoryBuilder builder({{"s", "s.c"}, {"t", "s.c"}, {"a"}, {"b"}});
  builder.pair({"t"}, {"a"});
  builder.pair({"s"}, {"a"});
  const auto map_given = [&](Given given) {
    const Evaluation evaluation =
        evaluate(builder.history(), {.level = Level::method, .given = given});
    return quality_of(evaluation.levels.at(0), Model::history).map.value;
  };

  EXPECT_DOUBLE_EQ(map_given(Given::names), 1.0 / 3);
  EXPECT_DOUBLE_EQ(map_given(Given::files), 1);
}

TEST(Evaluation, ComparesTheQuestionsAsEachIsScoredAlone) {
  const History history = testing::random_history(7, 20).history();
  const Evaluation all = evaluate(history, {.level = Level::method, .compares_questions = true});

  ASSERT_EQ(all.levels.at(0).questions.size(), k_givens.size());
  for (const auto& [given, ranking, calibration] : all.levels[0].questions) {
    const Evaluation alone = evaluate(history, {.level = Level::method, .given = given});
    EXPECT_EQ(ranking.map.value, alone.levels[0].models[0].map.value);
    EXPECT_EQ(calibration.brier, alone.levels[0].calibration.brier);
  }
}

TEST(Evaluation, APopularUnitIsRankedOnlyWhileItExists) {
  HistoryBuilder builder({{"s"}, {"a"}, {"b"}, {"c"}});
  const auto popular_map = [&] {
    HistoryBuilder tested = builder;
    tested.pair({"s"}, {"b"});
    return quality_of(of_methods(tested.history(), true), Model::popular).map.value;
  };
  builder.pair({"s"}, {"a", "b"});
  const double first = (1.0 / 2 + 2.0 / 3) / 2;
  EXPECT_DOUBLE_EQ(popular_map(), (first + 1.0 / 2) / 2);

  builder.pair({"s"}, {"a"});
  builder.update({"a"}, false);
  EXPECT_DOUBLE_EQ(popular_map(), (first + 1.0 / 2 + 1) / 3);

  builder.pair({"s"}, {"b"});
  builder.update({"a"});
  EXPECT_DOUBLE_EQ(popular_map(), (first + 1.0 / 2 + 1 + 1.0 / 2) / 4);
}

TEST(Evaluation, NoModelDoesWellOnImpactsThatAreRandom) {
  for (const RankingQuality& quality :
       of_methods(testing::random_history(3, 300).history(), true).models) {
    EXPECT_LT(quality.map.value, 0.35) << name_of(quality.model);
  }
}

TEST(Evaluation, CombinedLearnsToBeCalibrated) {
  const Evaluation evaluation =
      evaluate(testing::random_history(4, 600).history(), {.level = Level::method});

  for (const Calibration& calibration : {evaluation.levels[0].calibration, evaluation.any_impact}) {
    EXPECT_LT(calibration.brier, 1.1 * calibration.brier_of_base_rate);
  }
}

TEST(Calibration, ScoresAWorkedExample) {
  CalibrationBins forecasts;
  forecasts.start_pair();
  forecasts.add(0.9, true);
  forecasts.add(1.0, false);
  forecasts.add(0, false, 2);

  const Calibration calibration = forecasts.calibration();

  EXPECT_DOUBLE_EQ(calibration.brier, (0.01 + 1) / 4);
  EXPECT_DOUBLE_EQ(calibration.brier_of_base_rate, 0.25 * 0.75);
  ASSERT_EQ(calibration.bins.size(), 2);
  EXPECT_EQ(calibration.bins[1].happened, 1);
  EXPECT_DOUBLE_EQ(calibration.bins[1].mean_probability, 0.95);
  EXPECT_DOUBLE_EQ(calibration.skill->value, 1 - (1.01 / 4) / (0.25 * 0.75));
}

TEST(Calibration, ResamplesPairsAndNotTheirForecasts) {
  CalibrationBins forecasts;
  for (int pair = 0; pair < 4; ++pair) {
    forecasts.start_pair();
    forecasts.add(0.3, pair == 0, 1000);
  }

  const Calibration::Bin bin = forecasts.calibration().bins.at(0);

  EXPECT_EQ(bin.pairs, 4);
  EXPECT_DOUBLE_EQ(bin.share.value, 0.25);
  EXPECT_DOUBLE_EQ(bin.share.low, 0);
  EXPECT_DOUBLE_EQ(bin.share.high, 0.75);
}

TEST(Evaluation, AnEmptyHistoryHasNothingToScore) {
  const Evaluation evaluation = evaluate(History{}, {});

  EXPECT_FALSE(evaluation.has_enough_history());
  EXPECT_EQ(evaluation.levels.at(0).models.at(0).pairs, 0);
}

}  // namespace
}  // namespace impex::models
