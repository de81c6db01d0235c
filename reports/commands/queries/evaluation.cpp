#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/support/text.h"
#include "reports/commands/queries/queries.h"
#include "reports/render/wording.h"

namespace impex::reports {
namespace {

constexpr std::size_t k_worst_listed = 5;

using Row = std::vector<std::string>;

std::string title_of_band(std::uint64_t limit) {
  return limit == 0 ? "at 0" : fmt::format("up to {}", limit);
}

/// CSV has bare numbers and whole commit ids. The other formats are for people.
class EvaluationTables {
 public:
  EvaluationTables(const History& history, Format format)
      : m_history(history), m_is_csv(format == Format::csv) {}

  Table of(EvaluationTable kind, const LevelEvaluation& level) const {
    switch (kind) {
      case EvaluationTable::predictions:
        return predictions(level.level, level.predictions);
      case EvaluationTable::punishment:
        return punishment(level);
      case EvaluationTable::models:
        return models(level);
      case EvaluationTable::calibration:
        break;
    }
    return reliability(level.calibration);
  }

  Table predictions(Level level, const std::vector<Punishment>& predictions) const {
    Table table{.columns = {{"commit"},
                            {"unit", k_code},
                            {"punishment", k_number},
                            {"impacted", k_number},
                            {"informative"}}};
    for (const Punishment& prediction : predictions) {
      const Commit& commit = m_history.commit_of(m_history.pairs[prediction.pair]);
      table.rows.push_back(
          {m_is_csv ? commit.id : label_of(commit), m_history.units[level][prediction.unit].name,
           std::to_string(prediction.punishment), std::to_string(prediction.impacted),
           fmt::to_string(prediction.informative)});
    }
    return table;
  }

  Table punishment(const LevelEvaluation& level) const {
    Table table{.columns = {{"predictions"}, {"count", k_number}}};
    for (const std::uint64_t limit : k_punishment_limits) {
      table.columns.push_back({title_of_band(limit), k_number});
    }
    table.columns.push_back({"mean impacted", k_number});
    table.rows = {punishment_row("all", level.all),
                  punishment_row("informative", level.informative)};
    return table;
  }

  /// As the paper has it: one row for each limit.
  Table paper_punishment(const LevelEvaluation& level) const {
    Table table{.columns = {{"punishment"},
                            {"predictions", k_number},
                            {"mean impacted", k_number},
                            {"informative", k_number},
                            {"mean impacted", k_number}}};
    const auto add = [&](std::string title, const PunishmentTable::Band& all,
                         const PunishmentTable::Band& informative) {
      table.rows.push_back({std::move(title), part_of(all.predictions, level.all.all.predictions),
                            figure(all.mean_impacted, all.predictions),
                            part_of(informative.predictions, level.informative.all.predictions),
                            figure(informative.mean_impacted, informative.predictions)});
    };
    for (std::size_t band = 0; band < k_punishment_limits.size(); ++band) {
      add(title_of_band(k_punishment_limits[band]), level.all.up_to[band],
          level.informative.up_to[band]);
    }
    add("any", level.all.all, level.informative.all);
    return table;
  }

  Table models(const LevelEvaluation& level) const {
    Table table{.columns = {{"model"}}};
    for (const char* title : {"MAP", "low", "high", "MAP shuffled", "hit@5", "hit@10", "recall@5",
                              "recall@10", "pairs"}) {
      table.columns.push_back({title, k_number});
    }
    for (const RankingQuality& model : level.models) {
      Row row = {std::string(name_of(model.model))};
      for (const double value :
           {model.map.value, model.map.low, model.map.high, model.map_with_shuffled_ties,
            model.hit_rate_5, model.hit_rate_10, model.recall_5, model.recall_10}) {
        row.push_back(figure(value, model.pairs));
      }
      row.push_back(std::to_string(model.pairs));
      table.rows.push_back(std::move(row));
    }
    return table;
  }

  Table reliability(const Calibration& calibration) const {
    Table table;
    for (const char* title :
         {"from", "to", "forecasts", "mean forecast", "came true", "low", "high", "pairs"}) {
      table.columns.push_back({title, k_number});
    }
    const auto share = [&](double value) { return m_is_csv ? precise(value) : percent(value); };
    for (const Calibration::Bin& bin : calibration.bins) {
      table.rows.push_back({share(bin.from), share(bin.to), std::to_string(bin.forecasts),
                            share(bin.mean_probability), part_of(bin.happened, bin.forecasts),
                            share(bin.share.low), share(bin.share.high),
                            std::to_string(bin.pairs)});
    }
    return table;
  }

  Table questions(const Evaluation& evaluation) const {
    Table table{.columns = {{"level"}, {"given"}}};
    for (const char* title : {"MAP", "low", "high", "Brier skill", "low", "high", "pairs"}) {
      table.columns.push_back({title, k_number});
    }
    for (const LevelEvaluation& level : evaluation.levels) {
      for (const auto& [given, ranking, calibration] : level.questions) {
        Row row = {std::string(name_of(level.level)), std::string(name_of(given))};
        add_estimate(row, ranking.map, ranking.pairs);
        add_estimate(row, calibration.skill.value_or(Estimate{}), calibration.skill ? 1 : 0);
        row.push_back(std::to_string(ranking.pairs));
        table.rows.push_back(std::move(row));
      }
    }
    return table;
  }

 private:
  std::string figure(double value, std::size_t samples) const {
    if (samples == 0) {
      return m_is_csv ? "" : "-";
    }
    return m_is_csv ? precise(value) : fmt::format("{:.2f}", value);
  }

  void add_estimate(Row& row, const Estimate& estimate, std::size_t samples) const {
    for (const double value : {estimate.value, estimate.low, estimate.high}) {
      row.push_back(figure(value, samples));
    }
  }

  std::string part_of(std::size_t part, std::size_t whole) const {
    return m_is_csv ? std::to_string(part) : count_and_share(part, whole);
  }

  Row punishment_row(std::string title, const PunishmentTable& bands) const {
    Row row = {std::move(title), std::to_string(bands.all.predictions)};
    for (const PunishmentTable::Band& band : bands.up_to) {
      row.push_back(part_of(band.predictions, bands.all.predictions));
    }
    row.push_back(figure(bands.all.mean_impacted, bands.all.predictions));
    return row;
  }

  const History& m_history;
  bool m_is_csv;
};

std::string split_sentence(const History& history, const Evaluation& evaluation) {
  const std::size_t usable = evaluation.train.size() + evaluation.test.size();
  const std::string opening =
      fmt::format("{} changed code and had {}.", count_of(usable, "pair"),
                  evaluation.paper ? "an impact that the paper counts" : "a comparable test");
  if (!evaluation.has_enough_history()) {
    return "Too little history to evaluate: " + opening + " It takes at least 4, and dozens " +
           "for figures to rely on. Mine more with `impex mine --last N`.";
  }
  if (evaluation.rolling) {
    return opening + " Each is predicted from its past alone.";
  }
  const std::string until =
      evaluation.split
          ? fmt::format(", up to {},", label_of(history.revisions[*evaluation.split].commit))
          : "";
  return fmt::format("{} The first {}{} train and the last {} test.", opening,
                     evaluation.train.size(), until, evaluation.test.size());
}

std::string_view what_is(Given given) {
  static constexpr std::array k_phrases = {"the diff", "the names of the edited functions",
                                           "the edited files"};
  return k_phrases.at(static_cast<std::size_t>(given));
}

void add_questions(Document& document, const EvaluationTables& tables,
                   const Evaluation& evaluation) {
  document.emplace_back(Heading{"The combined model, by what it is given of each change", 2});
  document.emplace_back(tables.questions(evaluation));
  document.emplace_back(
      Paragraph{"MAP is mean average precision, over the pairs that impacted an unedited unit. "
                "Brier skill judges the chances, and 0 is no better than the overall rate. Both "
                "are 1 at best. Low and high bound a 95% interval, from resampling the pairs."});
  std::vector<std::string> scarce;
  for (const LevelEvaluation& level : evaluation.levels) {
    if (const std::size_t pairs = level.models.front().pairs; pairs < k_enough_pairs) {
      scarce.push_back(fmt::format("{} at {} level", pairs, name_of(level.level)));
    }
  }
  if (!scarce.empty()) {
    document.emplace_back(Paragraph{fmt::format(
        "Too few pairs to rely on: {}. It takes {}, and below that even the intervals are rough. "
        "{}",
        fmt::join(scarce, ", "), k_enough_pairs,
        evaluation.rolling ? "Mine more history." : "Pass --rolling, or mine more history.")});
  }
}

void add_ranking(Document& document, const EvaluationTables& tables, const LevelEvaluation& level,
                 Given given) {
  document.emplace_back(Heading{
      fmt::format("Ranking unedited {}, given {}", plural_of(level.level), what_is(given)), 2});
  if (level.models.front().pairs == 0) {
    document.emplace_back(
        Paragraph{fmt::format("No test pair impacted an unedited {}, so there is nothing to rank.",
                              name_of(level.level))});
  } else {
    document.emplace_back(tables.models(level));
  }
}

void add_calibration(Document& document, const EvaluationTables& tables, const std::string& title,
                     const Calibration& calibration) {
  if (calibration.forecasts == 0) {
    return;
  }
  document.emplace_back(Heading{title, 2});
  document.emplace_back(tables.reliability(calibration));
  document.emplace_back(Paragraph{
      fmt::format("Brier score {:.4f}; always forecasting the overall rate scores {:.4f}. Lower is "
                  "better.",
                  calibration.brier, calibration.brier_of_base_rate)});
}

void add_worst(Document& document, const EvaluationTables& tables, const LevelEvaluation& level) {
  std::vector<Punishment> worst = level.predictions;
  std::erase_if(worst, [](const Punishment& prediction) { return prediction.punishment == 0; });
  std::ranges::sort(worst, std::greater{}, &Punishment::punishment);
  worst.resize(std::min(worst.size(), k_worst_listed));
  if (!worst.empty()) {
    document.emplace_back(Heading{fmt::format("Most punished {}", plural_of(level.level)), 2});
    document.emplace_back(tables.predictions(level.level, worst));
  }
}

Table evaluation_table(const History& history, const Evaluation& evaluation, EvaluationTable table,
                       Format format) {
  const EvaluationTables tables(history, format);
  Table whole;
  for (const LevelEvaluation& level : evaluation.levels) {
    Table part = tables.of(table, level);
    whole.columns = std::move(part.columns);
    whole.columns.insert(whole.columns.begin(), {"level"});
    for (Row& row : part.rows) {
      row.emplace(row.begin(), name_of(level.level));
      whole.rows.push_back(std::move(row));
    }
  }
  return whole;
}

Table exclusion_table(const PaperExclusions& left_out) {
  Table table{.columns = {{"what"}, {"count", k_number}}};
  const auto add = [&](std::size_t count, const char* what) {
    table.rows.push_back({what, std::to_string(count)});
  };
  add(left_out.flawed_pairs, "pairs in which an unedited test ends differently");
  add(left_out.edited_test_pairs, "pairs with none but edited tests");
  if (left_out.unsorted_pairs > 0) {
    add(left_out.unsorted_pairs, "pairs from an older impex that had edited tests");
  }
  add(left_out.edited_test_impacts, "impacts that only edited tests saw");
  add(left_out.noisy_impacts, "impacts on methods that were also nondeterministic");
  add(left_out.quiet_pairs, "pairs that then had no impact");
  return table;
}

void add_paper_tables(Document& document, const EvaluationTables& tables,
                      const Evaluation& evaluation) {
  document.emplace_back(Paragraph{fmt::format(
      "The paper compares how often each statement ran, so an edited method also counts as "
      "impacted if an unedited test ran it. That adds {}.",
      count_of(evaluation.paper->executed_edits, "impact"))});
  for (const LevelEvaluation& level : evaluation.levels) {
    document.emplace_back(
        Heading{fmt::format("Impact punishment at {} level", name_of(level.level)), 2});
    document.emplace_back(tables.paper_punishment(level));
  }
  document.emplace_back(
      Paragraph{"A prediction scores 0 by default if nothing had been learnt of its unit. Only the "
                "others are informative."});
  if (std::min(evaluation.train.size(), evaluation.test.size()) < k_enough_pairs) {
    document.emplace_back(Paragraph{fmt::format(
        "Too few pairs to rely on: it takes {} on each side of the split. Move it with --split, or "
        "mine more history.",
        k_enough_pairs)});
  }
}

}  // namespace

Document evaluation_document(const History& history, const Evaluation& evaluation) {
  Document document = {Heading{"Evaluation"}, Paragraph{split_sentence(history, evaluation)}};
  if (evaluation.paper) {
    document.emplace_back(Heading{"Left out, as in the paper", 2});
    document.emplace_back(exclusion_table(*evaluation.paper));
  }
  if (!evaluation.has_enough_history()) {
    return document;
  }
  const EvaluationTables tables(history, Format::text);
  if (evaluation.paper) {
    add_paper_tables(document, tables, evaluation);
    return document;
  }
  const LevelEvaluation& finest = evaluation.levels.back();

  add_questions(document, tables, evaluation);

  document.emplace_back(Heading{"Impact punishment of the history model", 2});
  document.emplace_back(
      evaluation_table(history, evaluation, EvaluationTable::punishment, Format::text));
  document.emplace_back(
      Paragraph{"0 is best, but it is also the default when nothing was impacted or nothing had "
                "been learnt. Only the other predictions are informative. `--table predictions` "
                "lists them all."});
  add_worst(document, tables, finest);

  for (const LevelEvaluation& level : evaluation.levels) {
    add_ranking(document, tables, level, evaluation.given);
  }
  if (finest.models.front().pairs > 0) {
    document.emplace_back(Paragraph{"Ties count against a model, except in MAP shuffled."});
  }

  for (const QuestionQuality& question : finest.questions) {
    add_calibration(document, tables,
                    fmt::format("Calibration for each unedited {}, given {}", name_of(finest.level),
                                what_is(question.given)),
                    question.calibration);
  }
  add_calibration(
      document, tables,
      fmt::format("Calibration for any impact at all, given {}", what_is(evaluation.given)),
      evaluation.any_impact);
  return document;
}

std::string render_evaluation(const History& history, const Evaluation& evaluation,
                              std::optional<EvaluationTable> table, Format format) {
  if (format == Format::json) {
    return evaluation_json(history, evaluation);
  }
  if (format == Format::csv || (table && evaluation.has_enough_history())) {
    const EvaluationTable wanted = table.value_or(EvaluationTable::predictions);
    return render({evaluation_table(history, evaluation, wanted, format)}, format);
  }
  return render(evaluation_document(history, evaluation), format);
}

}  // namespace impex::reports
