#include "reports/html/change_data.h"

#include "reports/commands/change/deciding_place.h"
#include "reports/commands/change/equivalence.h"
#include "reports/commands/change/impact_tree.h"
#include "reports/commands/change/phrases.h"
#include "reports/commands/change/value_impact.h"

namespace impex::reports {
namespace {

Json counts_data(const PatchReport::Observed& impact) {
  const CountChange* const deciding = deciding_place(impact);
  return json_list(impact.counts, [&](const CountChange& count) {
    return Json::array({count.line, count.column, static_cast<int>(count.kind), count.before,
                        count.after, &count == deciding ? 1 : 0});
  });
}

/// Null unless causes were looked for.
Json causes_data(const std::vector<Cause>& causes, const PatchReport& findings,
                 Glossary& glossary) {
  const auto cause_data = [&](const Cause& cause) { return glossary.words(cause); };
  return findings.blame ? json_list(causes, cause_data) : Json();
}

Json nodes_data(const std::vector<ImpactNode>& nodes, Glossary& glossary) {
  return json_list(nodes, [&](const ImpactNode& node) {
    return Json::array({glossary.word(node.unit), node.size, nodes_data(node.children, glossary)});
  });
}

Json packed_findings(const PatchReport& findings, Glossary& glossary) {
  const auto changed_data = [&](const PatchReport::Changed& unit) {
    return Json::array({glossary.word(unit.unit), glossary.word(unit.file), name_of(unit.kind),
                        unit.is_measured, or_null(unit.executed),
                        unit.unrun_lines.empty() ? unit.unentered_lines : unit.unrun_lines,
                        unit.uncompiled_lines, unit.is_missed});
  };
  const auto observed_data = [&](const PatchReport::Observed& unit) {
    return Json::array({glossary.word(unit.unit), glossary.word(unit.file), unit.edited,
                        glossary.tests(unit.tests), unit.role ? Json(name_of(*unit.role)) : Json(),
                        glossary.words(unit.via), glossary.word(describe_size(unit)),
                        counts_data(unit), causes_data(unit.causes, findings, glossary),
                        or_null(unit.predicted)});
  };
  const auto group_data = [&](const ImpactGroup& group) {
    return Json::array({static_cast<int>(group.kind), nodes_data(group.trees, glossary)});
  };
  return {{"outcome", describe_outcome(findings)},
          {"changed", json_list(findings.changed, changed_data)},
          {"impacted", json_list(findings.impacted, observed_data)},
          {"nondeterministic", json_list(findings.nondeterministic, observed_data)},
          {"trees", json_list(impact_trees(findings), group_data)}};
}

Json file_change_data(const FileChange& file) {
  return {{"path", printable(file.path)},
          {"old_path", printable(file.old_path)},
          {"kind", name_of(file.kind)},
          {"before", or_null(file.before)}};
}

}  // namespace

Json review_data(const ChangeReview& review, Glossary& glossary) {
  const PatchReport& methods = review.findings[Level::method];
  const auto unmeasured_data = [&](const UnmeasuredTests& group) {
    return Json::array({glossary.word(group.reason), glossary.tests(group.tests)});
  };
  const auto named_place = [&](const auto& entry) {
    return Json::array({glossary.word(entry.first), place_data(entry.second, glossary)});
  };
  const auto verdict_data = [&](const PatchReport::BlamedVerdict& change) -> Json {
    return {{"test", printable(change.test)},
            {"change", printable(describe_verdicts(change))},
            {"stopped_in", printable(change.stopped_in)},
            {"causes", causes_data(change.causes, methods, glossary)}};
  };
  Json data = {{"verdicts", json_list(methods.verdicts, verdict_data)},
               {"compared_tests", methods.compared_tests},
               {"replayed_tests", methods.replayed_tests},
               {"reach_is_partial", methods.reach_is_partial},
               {"unmeasured", json_list(methods.unmeasured, unmeasured_data)},
               {"files", json_list(review.files, file_change_data)},
               {"places", json_list(review.places, named_place)}};
  if (methods.equivalence) {
    data["equivalence"] = json_list(*methods.equivalence, [](const Equivalence& each) -> Json {
      return {{"unit", printable(each.unit)},
              {"reach", printable(describe_reach(each))},
              {"result", printable(describe_equivalence(each))}};
    });
  }
  for (const Level level : k_levels) {
    data["findings"][std::string(name_of(level))] =
        packed_findings(review.findings[level], glossary);
  }
  return data;
}

Json place_data(const SourcePlace& place, Glossary& glossary) {
  return Json::array({glossary.word(place.path), place.version, place.spans});
}

Json versions_data(const std::vector<TextVersion>& versions) {
  const auto stretch_data = [](const TextVersion::Stretch& stretch) {
    return Json::array({stretch.begin, stretch.end, printable_lines(stretch.lines)});
  };
  return json_list(versions, [&](const TextVersion& version) {
    return Json::array({version.later, json_list(version.stretches, stretch_data)});
  });
}

Json values_data(const ValueComparison& values) {
  constexpr std::size_t k_value_changes = 3;
  const auto describe = [](const ValueChange& change) {
    return printable(describe_value_change(change));
  };
  const auto impact_data = [&](const ValueImpact& impact) -> Json {
    return {{"unit", printable(impact.unit)},
            {"changes", json_list(impact.changes | std::views::take(k_value_changes), describe)},
            {"count", impact.changes.size()}};
  };
  return {{"problem", printable(values.problem)},
          {"impacts", json_list(values.impacts, impact_data)}};
}

Json forge_data(const std::optional<Forge>& forge) {
  if (!forge) {
    return nullptr;
  }
  return {{"host", forge->host},
          {"commit", forge->commit},
          {"file", forge->file},
          {"line", forge->line}};
}

}  // namespace impex::reports
