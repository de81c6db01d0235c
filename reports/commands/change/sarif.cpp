#include "reports/commands/change/sarif.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/support/encoding.h"
#include "reports/commands/change/deciding_place.h"
#include "reports/commands/change/equivalence.h"
#include "reports/commands/change/impact_tree.h"
#include "reports/commands/change/phrases.h"
#include "reports/render/json.h"
#include "reports/render/uri.h"
#include "reports/render/wording.h"

namespace impex::reports {
namespace {

constexpr std::size_t k_most_results = 5000;
constexpr std::size_t k_most_related = 10;

struct SarifRule {
  std::string_view id;
  std::string_view level;
  std::string_view summary;
  std::string_view help;
};

constexpr SarifRule k_verdict_rule{"changed-verdict", "error", "A test ends differently",
                                   "The test has another verdict than before the change."};
constexpr SarifRule k_origin_rule{
    "origin", "warning", "Unedited code decides differently",
    "The function was called just as before, so a result or some data that it saw differs."};
constexpr SarifRule k_impact_rule{
    "impact", "warning", "Unedited code runs differently",
    "Its calls were not recorded, so it may be an origin or a consequence."};
constexpr SarifRule k_unrun_rule{"edit-not-run", "note", "No test ran this edit",
                                 "Nothing is known of the edit's effect until a test runs it."};
constexpr SarifRule k_unmeasured_rule{"edit-not-measured", "note", "This edit was not measured",
                                      "Only a test that did not finish may run it."};
constexpr SarifRule k_uncompiled_rule{"edit-not-compiled", "note", "The build leaves this edit out",
                                      "No test can run code that is not compiled."};
constexpr SarifRule k_differs_rule{
    "differs-from-older-self", "warning", "The function gives another result than before",
    "The older and the newer function were run on the same generated input."};
constexpr SarifRule k_agrees_rule{
    "agrees-with-older-self", "note", "No generated input tells old from new",
    "That is evidence that the edit keeps the function's behaviour, and no proof."};
constexpr SarifRule k_not_alone_rule{"not-run-alone", "note", "The function could not be run alone",
                                     "It was not compared with its older self."};
constexpr std::array k_sarif_rules = {k_verdict_rule, k_origin_rule,     k_impact_rule,
                                      k_unrun_rule,   k_unmeasured_rule, k_uncompiled_rule,
                                      k_differs_rule, k_agrees_rule,     k_not_alone_rule};

Json rule_json(const SarifRule& rule) {
  return {{"id", rule.id},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", rule.help}}},
          {"help", {{"text", rule.help}}},
          {"defaultConfiguration", {{"level", rule.level}}}};
}

/// In a message, `operator[](int)` would be a link and `{0}` a placeholder.
Json message_json(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '[' || c == ']' || c == '\\') {
      escaped += '\\';
    } else if (c == '{' || c == '}') {
      escaped += c;
    }
    escaped += c;
  }
  return {{"text", escaped}};
}

/// Without columns, which SARIF does not count in bytes.
Json location_json(const PatchReport::Lines& lines) {
  return {
      {"physicalLocation",
       {{"artifactLocation", {{"uri", percent_encoded(lines.file)}, {"uriBaseId", "%SRCROOT%"}}},
        {"region", {{"startLine", lines.first}, {"endLine", lines.last}}}}}};
}

std::string blame_sentence(const std::vector<Cause>& causes) {
  return causes.empty() ? "" : fmt::format(" Caused by {}.", describe_causes(causes));
}

class SarifWriter {
 public:
  SarifWriter(const PatchReport& report, Extent extent)
      : m_report(report), m_groups(impact_trees(report)), m_abridger(extent) {}

  Json write() && {
    for (const PatchReport::BlamedVerdict& change : m_report.verdicts) {
      const bool is_mended = change.after == Verdict::passed;
      Json& result =
          add_result(k_verdict_rule, place_of(change),
                     fmt::format("Test {}: {}.{}", change.test, describe_verdicts(change),
                                 blame_sentence(change.causes)));
      result["level"] = is_mended ? "note" : k_verdict_rule.level;
    }
    for (const ImpactGroup& group : m_groups) {
      if (group.kind != RootKind::edited && group.kind != RootKind::called_by_tests) {
        for (const ImpactNode& tree : group.trees) {
          add_tree(group.kind == RootKind::unexplained ? k_impact_rule : k_origin_rule, tree);
        }
      }
    }
    if (m_report.equivalence) {
      for (const Equivalence& each : *m_report.equivalence) {
        add_comparison(each);
      }
    }
    for (const PatchReport::Changed& unit : m_report.changed) {
      add_unrun(unit);
    }
    const Json notes = notifications();
    m_results.resize(m_abridger.keep(m_results.size(), k_most_results));
    const Json driver = {{"name", "impex"}, {"rules", json_list(k_sarif_rules, rule_json)}};
    const Json invocation = {{"executionSuccessful", true}, {"toolExecutionNotifications", notes}};
    const Json run = {
        {"tool", {{"driver", driver}}},
        {"invocations", Json::array({invocation})},
        {"results", m_results},
        {"properties", {{"base", m_report.base}, {"commit", or_null(m_report.commit)}}}};
    return {{"$schema",
             "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
             "sarif-schema-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({run})}};
  }

 private:
  using Place = std::optional<PatchReport::Lines>;

  Json& add_result(const SarifRule& rule, const Place& place, std::string_view message) {
    Json result = {{"ruleId", rule.id}, {"level", rule.level}, {"message", message_json(message)}};
    if (place) {
      result["locations"] = Json::array({location_json(*place)});
    }
    return m_results.emplace_back(std::move(result));
  }

  Place first_line_of(const std::string& unit) const {
    const auto found = m_report.definitions.find(unit);
    if (found == m_report.definitions.end()) {
      return std::nullopt;
    }
    return {{found->second.file, found->second.first, found->second.first}};
  }

  Place place_of(const ImpactNode& node) const {
    const bool decides = node.impact != nullptr && node.impact->role != ImpactRole::consequence;
    if (const CountChange* count = decides ? deciding_place(*node.impact) : nullptr) {
      return {{node.impact->file, count->line, count->line}};
    }
    return first_line_of(node.unit);
  }

  /// A test has no line of its own, and GitHub refuses a result without one. So it goes where it
  /// stopped, or else to the likeliest edit.
  Place place_of(const PatchReport::BlamedVerdict& change) const {
    std::vector<std::string> units = {change.stopped_in};
    for (const Cause& cause : change.causes) {
      units.insert(units.end(), cause.begin(), cause.end());
    }
    for (const bool is_executed : {true, false}) {
      for (const PatchReport::Changed& edit : m_report.changed) {
        if ((edit.executed == true) == is_executed) {
          units.push_back(edit.unit);
        }
      }
    }
    for (const std::string& unit : units) {
      if (Place place = first_line_of(unit)) {
        return place;
      }
    }
    return m_report.edited_files.empty() ? Place() : Place({m_report.edited_files.front(), 1, 1});
  }

  void add_tree(const SarifRule& rule, const ImpactNode& tree) {
    std::string text = tree.unit + " was not edited, but made other calls";
    if (tree.impact != nullptr) {
      const std::string size = describe_size(*tree.impact);
      text = tree.unit + " was not edited, but ran differently" + (size.empty() ? "" : ": " + size);
    }
    text += fmt::format(". Tests: {}.", m_abridger.list(tests_in(tree), k_tests_named));
    text += tree.impact != nullptr ? blame_sentence(tree.impact->causes) : "";

    std::vector<const ImpactNode*> beneath = nodes_in(tree);
    std::erase_if(beneath, [&](const auto* node) { return node == &tree || !node->impact; });
    std::vector<std::string> consequences;
    Json related = Json::array();
    for (const ImpactNode* node : beneath) {
      consequences.push_back(fmt::format("{} ({})", node->unit, describe_size(*node->impact)));
      const Place place = place_of(*node);
      if (place && (related.size() < k_most_related || m_abridger.keeps_all())) {
        Json location = location_json(*place);
        location["id"] = related.size() + 1;
        location["message"] = message_json(consequences.back());
        related.push_back(std::move(location));
      }
    }
    if (!consequences.empty()) {
      text += fmt::format(" Consequences: {}.", m_abridger.list(consequences, k_tests_named));
    }
    add_result(rule, place_of(tree), text)["relatedLocations"] = std::move(related);
  }

  void add_comparison(const Equivalence& each) {
    constexpr std::array k_rules = {k_differs_rule, k_agrees_rule, k_not_alone_rule};
    if (is_worth_a_line(each) && each.line > 0) {
      add_result(
          k_rules.at(static_cast<std::size_t>(each.outcome)),
          PatchReport::Lines{each.file, each.line, each.line},
          fmt::format("{}{} {}.", each.unit, describe_reach(each), describe_equivalence(each)));
    }
  }

  void add_unrun(const PatchReport::Changed& unit) {
    const SarifRule& unrun = m_report.reach_is_partial ? k_unmeasured_rule : k_unrun_rule;
    const auto add = [&](const SarifRule& rule, const PatchReport::Lines& lines) {
      add_result(rule, lines, fmt::format("{}, in {}.", rule.summary, unit.unit));
    };
    const auto add_ranges = [&](const SarifRule& rule, const std::vector<std::uint32_t>& lines) {
      for (const auto& [first, last] : line_ranges(lines)) {
        add(rule, {unit.file, first, last});
      }
    };
    // GitHub shows a result in a pull request only if all its lines are in the diff.
    if (!unit.unentered_lines.empty()) {
      const LineRange first = line_ranges(unit.unentered_lines).front();
      add(unrun, {unit.file, first.first, first.last});
    } else if (const Place start = first_line_of(unit.unit);
               start && unit.uncompiled_lines.empty() &&
               (unit.executed == false || !unit.is_measured)) {
      add(unrun, *start);
    }
    add_ranges(unrun, unit.unrun_lines);
    add_ranges(k_uncompiled_rule, unit.uncompiled_lines);
  }

  /// So that a lack of results is not taken for a lack of impact.
  Json notifications() {
    Json notes = Json::array();
    const auto add = [&](std::string_view level, const std::string& text) {
      notes.push_back({{"level", level}, {"message", message_json(text)}});
    };
    const bool is_unknown = m_report.compared_tests == 0 && !m_report.trees_are_equal;
    add(is_unknown ? "warning" : "note", describe_outcome(m_report));
    for (const UnmeasuredTests& group : m_report.unmeasured) {
      add("warning", fmt::format("Not measured: {}: {}",
                                 m_abridger.list(group.tests, k_tests_named), group.reason));
    }
    std::vector<std::string> noisy(m_report.nondeterministic.size());
    std::ranges::transform(m_report.nondeterministic, noisy.begin(), &PatchReport::Observed::unit);
    if (!noisy.empty()) {
      add("note", "Set aside as nondeterministic: " + m_abridger.list(noisy, k_most_related));
    }
    if (m_abridger.keep(m_results.size(), k_most_results) < m_results.size()) {
      add("warning", fmt::format("Only the first {} of {} results are given; --all gives all.",
                                 k_most_results, m_results.size()));
    }
    return notes;
  }

  const PatchReport& m_report;
  std::vector<ImpactGroup> m_groups;
  Abridger m_abridger;
  std::vector<Json> m_results;
};

}  // namespace

std::string render_sarif(const PatchReport& report, Extent extent) {
  return json_text(SarifWriter(report, extent).write(), 2) + '\n';
}

}  // namespace impex::reports
