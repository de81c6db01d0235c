#include "reports/clones.h"

#include <fmt/format.h>

#include "core/text.h"
#include "reports/json.h"

namespace impex::reports {
namespace {

Json clone_evaluation_json(const CloneEvaluation& evaluation) {
  Json results = Json::array();
  for (const DetectorResult& result : evaluation.results) {
    results.push_back({{"detector", result.detector},
                       {"training", result.training},
                       {"dataset", result.dataset},
                       {"precision", result.precision},
                       {"recall", result.recall},
                       {"f1", result.f1},
                       {"false_positive_rate", result.false_positive_rate},
                       {"recall_at_one_percent", result.recall_at_one_percent}});
  }
  Json datasets = Json::array();
  for (const DatasetCost& cost : evaluation.datasets) {
    datasets.push_back({{"dataset", cost.dataset},
                        {"clone_pairs", cost.clone_pairs},
                        {"non_clone_pairs", cost.non_clone_pairs},
                        {"unchanged", cost.unchanged},
                        {"cpu_seconds", cost.cpu_seconds}});
  }
  return {{"problems", evaluation.problems},
          {"programs", evaluation.programs},
          {"unparsed", evaluation.unparsed},
          {"parse_cpu_seconds", evaluation.parse_cpu_seconds},
          {"datasets", datasets},
          {"results", results}};
}

Table detector_table(const std::vector<DetectorResult>& results) {
  using enum Column::Kind;
  Table table{{{"detector", code},
               {"training"},
               {"data set"},
               {"precision", number},
               {"recall", number},
               {"F1", number},
               {"false positives", number},
               {"recall at 1%", number}}};
  for (const DetectorResult& result : results) {
    auto& row =
        table.rows.emplace_back(std::vector{result.detector, result.training, result.dataset});
    for (const double figure : {result.precision, result.recall, result.f1,
                                result.false_positive_rate, result.recall_at_one_percent}) {
      row.push_back(fmt::format("{:.3f}", figure));
    }
  }
  return table;
}

Table generation_table(const std::vector<DatasetCost>& costs) {
  using enum Column::Kind;
  Table table{{{"data set"},
               {"clone pairs", number},
               {"other pairs", number},
               {"unchanged", number},
               {"CPU seconds", number}}};
  for (const DatasetCost& cost : costs) {
    table.rows.push_back({cost.dataset, std::to_string(cost.clone_pairs),
                          std::to_string(cost.non_clone_pairs), std::to_string(cost.unchanged),
                          fmt::format("{:.2f}", cost.cpu_seconds)});
  }
  return table;
}

}  // namespace

std::string render_clone_sites(const CloneVariant& variant, Format format) {
  using enum Column::Kind;
  Table table{{{"op", number}, {"operator"}, {"sites", number}, {"applied", code}}};
  Json rows = Json::array();
  for (const OperatorBits& each : variant.operators) {
    table.rows.push_back({std::to_string(each.number), each.description,
                          std::to_string(each.bits.size()), each.bits});
    rows.push_back({{"op", each.number},
                    {"description", each.description},
                    {"sites", each.bits.size()},
                    {"bits", each.bits}});
  }
  return format == Format::json ? render_json({{"program", variant.text}, {"operators", rows}})
                                : render({table}, format);
}

std::string render_transformed_folder(const TransformedFolder& folder, Format format) {
  if (format == Format::json) {
    return render_json(
        {{"rewritten", folder.rewritten}, {"copied", folder.copied}, {"failed", folder.failed}});
  }
  return fmt::format("Rewrote {} and copied {}.\n", count_of(folder.rewritten, "file"),
                     folder.copied);
}

std::string render_clone_verdict(const CloneVerdict& verdict, const std::string& detector,
                                 Format format) {
  if (format == Format::json) {
    return render_json(
        {{"clone", verdict.clone}, {"score", verdict.score}, {"detector", detector}});
  }
  return fmt::format("{} (score {:.2f})\n", verdict.clone ? "clone" : "not a clone", verdict.score);
}

std::string render_clone_evaluation(const CloneEvaluation& evaluation, Format format) {
  if (format == Format::json) {
    return render_json(clone_evaluation_json(evaluation));
  }
  const Paragraph summary{fmt::format(
      "{} for {}, parsed in {:.1f} s of CPU time; {} did not parse.",
      count_of(evaluation.programs, "program"), count_of(evaluation.problems, "problem"),
      evaluation.parse_cpu_seconds, count_of(evaluation.unparsed.size(), "other"))};
  return render({Heading{"Detectors"}, detector_table(evaluation.results), Heading{"Generation"},
                 summary, generation_table(evaluation.datasets)},
                format);
}

}  // namespace impex::reports
