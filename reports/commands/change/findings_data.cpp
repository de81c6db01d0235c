#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/commands/change/deciding_place.h"
#include "reports/commands/change/equivalence.h"
#include "reports/commands/change/findings.h"
#include "reports/commands/change/impact_tree.h"
#include "reports/commands/change/phrases.h"
#include "reports/render/wording.h"

namespace impex::reports {
namespace {

std::string every_name(const std::vector<std::string>& names) {
  return list_some(names, names.size());
}

std::vector<std::string> impact_row(const PatchReport::Observed& impact) {
  std::vector<std::string> counts(impact.counts.size());
  std::ranges::transform(impact.counts, counts.begin(), describe_count);
  const CountChange* place = deciding_place(impact);
  return {"impacted",
          impact.unit,
          impact.file,
          describe_size(impact),
          every_name(impact.tests),
          fmt::format("{}", fmt::join(counts, "; ")),
          describe_causes(impact.causes),
          impact.role ? std::string(name_of(*impact.role)) : "",
          describe_path(impact.via),
          place != nullptr ? std::to_string(place->line) : ""};
}

Json verdict_json(const VerdictChange& change) {
  return {{"test", change.test},
          {"before", change.before ? Json(name_of(*change.before)) : Json()},
          {"after", name_of(change.after)},
          {"test_edited", change.test_was_edited},
          {"stopped_in", or_null(change.stopped_in)}};
}

Json changed_json(const PatchReport::Changed& changed) {
  return {{"unit", changed.unit},
          {"file", changed.file},
          {"kind", name_of(changed.kind)},
          {"executed", or_null(changed.executed)},
          {"measured", changed.is_measured}};
}

Json observed_json(const PatchReport::Observed& observed) {
  return {{"unit", observed.unit},
          {"file", observed.file},
          {"edited", observed.edited},
          {"tests", observed.tests}};
}

Json impact_json(const PatchReport::Observed& impact) {
  Json entry = observed_json(impact);
  add_explanation(entry, impact);
  return entry;
}

Json count_json(const CountChange& count) {
  return {{"line", count.line},
          {"column", count.column},
          {"kind", name_of_count(count.kind)},
          {"before", count.before},
          {"after", count.after}};
}

}  // namespace

Table findings_table(const PatchReport& findings) {
  Table table{{{"finding"},
               {"unit"},
               {"file"},
               {"change"},
               {"tests"},
               {"counts"},
               {"caused by"},
               {"role"},
               {"via"},
               {"line", k_number}}};
  for (const PatchReport::BlamedVerdict& change : findings.verdicts) {
    table.rows.push_back({"verdict", "", "", describe_verdicts(change), change.test, "",
                          describe_causes(change.causes)});
  }
  for (const ImpactGroup& group : impact_trees(findings)) {
    for (const ImpactNode& tree : group.trees) {
      for (const ImpactNode* node : nodes_in(tree)) {
        if (node->impact != nullptr) {
          table.rows.push_back(impact_row(*node->impact));
        }
      }
    }
  }
  for (const PatchReport::Changed& changed : findings.changed) {
    table.rows.push_back({"changed", changed.unit, changed.file, describe_change(changed)});
  }
  for (const PatchReport::Observed& noisy : findings.nondeterministic) {
    table.rows.push_back({"nondeterministic", noisy.unit, noisy.file, "", every_name(noisy.tests)});
  }
  for (const UnmeasuredTests& group : findings.unmeasured) {
    table.rows.push_back({"not measured", "", "", group.reason, every_name(group.tests)});
  }
  if (findings.equivalence) {
    for (const Equivalence& each : *findings.equivalence) {
      table.rows.push_back({"equivalence", each.unit, each.file, describe_equivalence(each), "", "",
                            every_name(each.through), each.edited ? "edited" : "", "",
                            each.line > 0 ? std::to_string(each.line) : ""});
    }
  }
  return table;
}

void add_explanation(Json& entry, const PatchReport::Observed& impact) {
  const CountChange* place = deciding_place(impact);
  entry["role"] = impact.role ? Json(name_of(*impact.role)) : Json();
  entry["via"] = impact.role ? Json(impact.via) : Json();
  entry["calls"] =
      impact.role ? Json{{"before", impact.calls_before}, {"after", impact.calls_after}} : Json();
  entry["line"] = place != nullptr ? Json(place->line) : Json();
  entry["counts"] = json_list(impact.counts, count_json);
}

Json findings_json(const PatchReport& findings) {
  Json unmeasured = Json::array();
  std::size_t unmeasured_tests = 0;
  for (const UnmeasuredTests& group : findings.unmeasured) {
    unmeasured.push_back({{"reason", group.reason}, {"tests", group.tests}});
    unmeasured_tests += group.tests.size();
  }
  return {{"verdicts", json_list(findings.verdicts, verdict_json)},
          {"changed", json_list(findings.changed, changed_json)},
          {"impacted", json_list(findings.impacted, impact_json)},
          {"nondeterministic", json_list(findings.nondeterministic, observed_json)},
          {"unmeasured", unmeasured},
          {"compared_tests", findings.compared_tests},
          {"replayed_tests", findings.replayed_tests},
          {"unmeasured_tests", unmeasured_tests}};
}

}  // namespace impex::reports
