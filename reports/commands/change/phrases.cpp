#include "reports/commands/change/phrases.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/support/text.h"
#include "reports/commands/change/deciding_place.h"
#include "reports/commands/change/equivalence.h"
#include "reports/render/wording.h"

namespace impex::reports {
namespace {

std::string count_units(std::size_t count, Level level) {
  return count_of(count, name_of(level), plural_of(level));
}

std::size_t count_unknown_tests(const PatchReport& report) {
  std::set<std::string_view> tests;
  for (const UnmeasuredTests& group : report.unmeasured) {
    tests.insert(group.tests.begin(), group.tests.end());
  }
  for (const auto& [test, problem] : report.unknown_tests) {
    tests.insert(test);
  }
  return tests.size();
}

std::string sum_up_impacts(const PatchReport& report) {
  const auto& impacts = report.impacted;
  if (impacts.empty() && report.compared_tests == 0) {
    return "Not measured: no test could be compared, so the impact is unknown.";
  }
  if (impacts.empty()) {
    return fmt::format("Nothing{}{} ran differently.", report.verdicts.empty() ? "" : " else",
                       count_unknown_tests(report) > 0 ? " that was measured" : "");
  }
  const auto unedited = std::ranges::count(impacts, false, &PatchReport::Observed::edited);
  const auto origins =
      std::ranges::count(impacts, std::optional(ImpactRole::origin), &PatchReport::Observed::role);
  return fmt::format("{} ran differently ({} not edited{}).",
                     count_units(impacts.size(), report.level), unedited,
                     origins > 0 ? ", " + count_of(origins, "origin") : "");
}

std::string sum_up_edits(const PatchReport& report) {
  if (report.changed.empty()) {
    return "No code changed.";
  }
  const auto unrun = std::ranges::count_if(report.changed, [&](const PatchReport::Changed& unit) {
    return unit.executed == false || !unit.uncompiled_lines.empty() ||
           (!unit.unrun_lines.empty() && !report.reach_is_partial);
  });
  return fmt::format("{} edited{}.", count_units(report.changed.size(), report.level),
                     unrun > 0 ? fmt::format(" ({} with edits that no test ran)", unrun) : "");
}

}  // namespace

std::string describe_verdicts(const VerdictChange& change) {
  const std::string place = change.stopped_in.empty() ? "" : " in " + change.stopped_in;
  const bool stops_now = change.after != Verdict::passed && change.after != Verdict::skipped;
  return fmt::format("{}{} -> {}{}{}", change.before ? name_of(*change.before) : "new",
                     stops_now ? "" : place, name_of(change.after), stops_now ? place : "",
                     change.before && change.test_was_edited ? " (new or edited test)" : "");
}

std::string describe_change(const PatchReport::Changed& changed) {
  return fmt::format("{}{}{}", name_of(changed.kind),
                     changed.executed == false ? ", never executed" : "",
                     changed.is_measured ? "" : ", not measured");
}

std::string describe_count(const CountChange& count) {
  const bool is_line = count.kind == CountChange::Kind::line;
  return fmt::format("line {}, {} -> {}{}", count.line, count.before, count.after,
                     is_line ? "" : fmt::format(" ({})", name_of_count(count.kind)));
}

std::string_view name_of_count(CountChange::Kind kind) {
  constexpr std::array k_names = {"entries", "line", "branch taken", "branch not taken"};
  return k_names.at(static_cast<std::size_t>(kind));
}

std::string describe_size(const PatchReport::Observed& impact) {
  const bool calls_differ = impact.calls_before != impact.calls_after;
  std::string calls =
      calls_differ ? fmt::format("{} -> {} calls", impact.calls_before, impact.calls_after) : "";
  if (impact.role == ImpactRole::consequence) {
    return calls_differ ? calls : count_of(impact.calls_after, "call") + ", but not the same ones";
  }
  const CountChange* place = deciding_place(impact);
  if (place == nullptr) {
    return "";
  }
  if (calls_differ && place->before == impact.calls_before && place->after == impact.calls_after) {
    return calls;
  }
  const bool is_branch = place->kind > CountChange::Kind::line;
  return fmt::format("{} {} -> {} times{}{}", is_branch ? name_of_count(place->kind) : "run",
                     place->before, place->after, calls_differ ? ", in " : "", calls);
}

std::string describe_impact(const PatchReport::Observed& impact, std::string_view name) {
  std::string text(name);
  const CountChange* place = deciding_place(impact);
  if (place != nullptr && impact.role != ImpactRole::consequence) {
    text += fmt::format(" at {}:{}", impact.file, place->line);
  } else if (!impact.file.empty() && impact.file != impact.unit) {
    text += " in " + impact.file;
  }
  const std::string size = describe_size(impact);
  return size.empty() ? text : text + ": " + size;
}

std::string describe_causes(const std::vector<Cause>& causes) {
  std::vector<std::string> phrases(causes.size());
  std::ranges::transform(causes, phrases.begin(), [](const Cause& cause) {
    return fmt::format("{}{}", fmt::join(cause, " and "), cause.size() > 1 ? " jointly" : "");
  });
  return fmt::format("{}", fmt::join(phrases, "; "));
}

std::string describe_path(const std::vector<std::string>& via) {
  return fmt::format("{}", fmt::join(via, " > "));
}

std::string describe_outcome(const PatchReport& report) {
  if (report.trees_are_equal) {
    return "Nothing changed: the two sides hold the same files.";
  }
  std::string text =
      report.verdicts.empty() ? "" : count_of(report.verdicts.size(), "changed verdict") + ". ";
  text += sum_up_impacts(report) + ' ' + sum_up_edits(report);
  if (const std::size_t unknown = count_unknown_tests(report); unknown > 0) {
    text += fmt::format(" {} not measured.", count_of(unknown, "test"));
  }
  return report.equivalence ? text + ' ' + sum_up_equivalence(*report.equivalence) : text;
}

}  // namespace impex::reports
