#include "reports/commands/queries/queries.h"
#include "reports/render/json.h"
#include "reports/render/wording.h"

namespace impex::reports {
namespace {

/// A figure that rests on no sample is null.
Json figure_json(double value, std::size_t samples) { return samples == 0 ? Json() : Json(value); }

Json interval_json(const Estimate& estimate) { return Json::array({estimate.low, estimate.high}); }

Json punishments_json(const History& history, const LevelEvaluation& level) {
  Json predictions = Json::array();
  for (const Punishment& prediction : level.predictions) {
    const Identity& unit = history.units[level.level][prediction.unit];
    predictions.push_back({{"commit", history.commit_of(history.pairs[prediction.pair]).id},
                           {"unit", unit.name},
                           {"file", unit.file},
                           {"punishment", prediction.punishment},
                           {"informative", prediction.informative},
                           {"impacted", prediction.impacted}});
  }
  return predictions;
}

Json bands_json(const PunishmentTable& table, bool has_enough_history) {
  const std::size_t whole = table.all.predictions;
  Json bands = Json::array();
  for (std::size_t index = 0; index < k_punishment_limits.size(); ++index) {
    const PunishmentTable::Band& band = table.up_to[index];
    bands.push_back(
        {{"up_to", k_punishment_limits[index]},
         {"predictions", band.predictions},
         {"share", whole == 0 || !has_enough_history
                       ? Json()
                       : Json(static_cast<double>(band.predictions) / static_cast<double>(whole))},
         {"mean_impacted", figure_json(band.mean_impacted, band.predictions)}});
  }
  return {{"predictions", whole},
          {"mean_impacted", figure_json(table.all.mean_impacted, whole)},
          {"bands", bands}};
}

Json quality_json(const RankingQuality& model) {
  return {{"map", figure_json(model.map.value, model.pairs)},
          {"pairs", model.pairs},
          {"interval", model.pairs == 0 ? Json() : interval_json(model.map)},
          {"enough_pairs", model.pairs >= k_enough_pairs},
          {"map_shuffled", figure_json(model.map_with_shuffled_ties, model.pairs)},
          {"hit_rate_5", figure_json(model.hit_rate_5, model.pairs)},
          {"hit_rate_10", figure_json(model.hit_rate_10, model.pairs)},
          {"recall_5", figure_json(model.recall_5, model.pairs)},
          {"recall_10", figure_json(model.recall_10, model.pairs)}};
}

Json calibration_json(const Calibration& calibration) {
  Json bins = Json::array();
  for (const Calibration::Bin& bin : calibration.bins) {
    bins.push_back({{"from", bin.from},
                    {"to", bin.to},
                    {"forecasts", bin.forecasts},
                    {"mean_probability", bin.mean_probability},
                    {"happened", bin.happened},
                    {"interval", interval_json(bin.share)},
                    {"pairs", bin.pairs}});
  }
  return {
      {"forecasts", calibration.forecasts},
      {"brier", figure_json(calibration.brier, calibration.forecasts)},
      {"brier_of_base_rate", figure_json(calibration.brier_of_base_rate, calibration.forecasts)},
      {"brier_skill", calibration.skill ? Json(calibration.skill->value) : Json()},
      {"brier_skill_interval", calibration.skill ? interval_json(*calibration.skill) : Json()},
      {"reliability", bins}};
}

Json exclusions_json(const PaperExclusions& left_out) {
  return {{"flawed_pairs", left_out.flawed_pairs},
          {"edited_test_pairs", left_out.edited_test_pairs},
          {"unsorted_pairs", left_out.unsorted_pairs},
          {"quiet_pairs", left_out.quiet_pairs},
          {"edited_test_impacts", left_out.edited_test_impacts},
          {"noisy_impacts", left_out.noisy_impacts},
          {"executed_edits", left_out.executed_edits}};
}

}  // namespace

std::string evaluation_json(const History& history, const Evaluation& evaluation) {
  const bool is_enough = evaluation.has_enough_history();
  Json result = {
      {"given", name_of(evaluation.given)},
      {"rolling", evaluation.rolling},
      {"split", evaluation.split ? Json(history.revisions[*evaluation.split].commit.id) : Json()},
      {"left_out", evaluation.paper ? exclusions_json(*evaluation.paper) : Json()},
      {"enough_history", is_enough},
      {"any_impact", calibration_json(evaluation.any_impact)}};
  for (const LevelEvaluation& level : evaluation.levels) {
    Json models = Json::object();
    for (const RankingQuality& model : level.models) {
      models[std::string(name_of(model.model))] = quality_json(model);
    }
    result["levels"][std::string(name_of(level.level))] = {
        {"models", models},
        {"punishment",
         {{"all", bands_json(level.all, is_enough)},
          {"informative", bands_json(level.informative, is_enough)}}},
        {"calibration", calibration_json(level.calibration)},
        {"train", commit_ids(history, evaluation.train)},
        {"test", commit_ids(history, evaluation.test)},
        {"predictions", punishments_json(history, level)}};
  }
  return render_json(result);
}

}  // namespace impex::reports
