#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/support/text.h"
#include "reports/commands/change/change.h"
#include "reports/commands/change/impact_tree.h"
#include "reports/commands/change/phrases.h"
#include "reports/render/json.h"

namespace impex::reports {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

PatchReport::Observed called(std::string unit, std::vector<std::string> via, std::uint64_t calls) {
  return {.unit = std::move(unit),
          .file = "a.c",
          .tests = {"t"},
          .role = ImpactRole::consequence,
          .via = std::move(via),
          .calls_after = calls,
          .amount = calls};
}

PatchReport::Observed deciding(std::string unit, std::uint32_t line, bool edited = false) {
  return {.unit = std::move(unit),
          .file = "a.c",
          .edited = edited,
          .tests = {"t"},
          .counts = {{.line = line, .kind = CountChange::Kind::branch_taken, .after = 1}},
          .role = edited ? ImpactRole::edited : ImpactRole::origin,
          .amount = 1};
}

/// A tree of each kind.
PatchReport every_kind_of_root() {
  return {
      .base = "0123456789abcdef",
      .changed = {{.unit = "edit()", .file = "a.c", .executed = true}},
      .impacted = {deciding("small()", 3), deciding("large()", 8), deciding("edit()", 20, true),
                   called("few()", {"large()"}, 2), called("many()", {"large()"}, 9),
                   called("leaf()", {"large()", "many()"}, 4), called("helper()", {"edit()"}, 1),
                   called("Square::area()", {"draw()"}, 5), called("api()", {}, 6)},
      .verdicts = {{{"t", Verdict::passed, Verdict::failed}}},
      .compared_tests = 1};
}

/// Every section is long, and every name is `name` with a number.
PatchReport huge_change(const std::string& name, ValueComparison& values) {
  PatchReport report{.compared_tests = 1, .blame = {{.edits = 2}}};
  for (int index = 0; index < 30; ++index) {
    const auto named = [&](char kind) { return fmt::format("{}{}{}", kind, index, name); };
    report.changed.push_back(
        {.unit = named('e'), .file = name, .executed = false, .uncompiled_lines = {1}});
    std::vector<PatchReport::Observed> units = {deciding(named('o'), 1),
                                                deciding(named('e'), 1, true),
                                                called(named('t'), {}, 1),
                                                {.unit = named('u')}};
    for (const char root : {'o', 'e', 'c', 't'}) {
      for (const char leaf : {'1', '2', '3', '4'}) {
        units.push_back(called(leaf + named(root), {named(root)}, 1));
      }
    }
    for (PatchReport::Observed& unit : units) {
      unit.file = name;
      unit.tests = {name};
      unit.causes = {{unit.unit}};
      unit.predicted = false;
      report.impacted.push_back(unit);
    }
    report.nondeterministic.push_back({.unit = named('n'), .file = name, .tests = {name}});
    report.verdicts.push_back({{name, Verdict::passed, Verdict::crashed, false, name}, {{name}}});
    report.unmeasured.push_back({name, {name}});
    values.impacts.push_back({.unit = name});
    values.impacts.back().changes.assign(5, {.lost = name});
  }
  return report;
}

TEST(Findings, AnOriginIsShownAtALineThatDoesNotJustFollowItsCalls) {
  using Kind = CountChange::Kind;
  PatchReport::Observed impact = deciding("hash()", 1);
  impact.calls_before = 60;
  impact.calls_after = 106;
  impact.counts = {{.line = 4, .kind = Kind::line, .before = 60, .after = 106},
                   {.line = 6, .kind = Kind::line, .before = 50, .after = 106}};
  EXPECT_EQ(describe_impact(impact, "hash()"),
            "hash() at a.c:6: run 50 -> 106 times, in 60 -> 106 calls");
}

TEST(Findings, LeadWithVerdictsAndThenTheOriginsThatChangedMost) {
  EXPECT_THAT(render_patch(every_kind_of_root(), Format::text),
              StartsWith(R"(Run-time changes from 0123456789 to the work tree
1 changed verdict. 9 methods ran differently (8 not edited, 2 origins). 1 method edited.

Tests whose verdict changed (1)
  test  verdict
  t     passed -> failed

Origins: called as before, yet running differently (2)
  large() at a.c:8: branch taken 0 -> 1 times
    tests: t
    |- many() in a.c: 0 -> 9 calls
    |  `- leaf() in a.c: 0 -> 4 calls
    `- few() in a.c: 0 -> 2 calls
  small() at a.c:3: branch taken 0 -> 1 times
    tests: t

Edited and running differently (1)
  edit() at a.c:20: branch taken 0 -> 1 times
    tests: t
    `- helper() in a.c: 0 -> 1 calls

Not edited, but making other calls (1)
  draw(): makes other calls, though not impacted itself
    tests: t
    `- Square::area() in a.c: 0 -> 5 calls

Called differently by the tests' own code (1)
  api() in a.c: 0 -> 6 calls
    tests: t
)"));
}

TEST(Findings, DoNotCallACallerUnimpactedThatMayNotBe) {
  PatchReport report = every_kind_of_root();
  report.unmeasured = {{"cut short", {"t"}}};
  EXPECT_THAT(render_patch(report, Format::text), HasSubstr("though not measured itself"));
  report.nondeterministic = {{.unit = "draw()"}};
  EXPECT_THAT(render_patch(report, Format::text), HasSubstr("though nondeterministic itself"));
}

TEST(Findings, HaveTheSameOrderInCsv) {
  EXPECT_THAT(render_patch(every_kind_of_root(), Format::csv),
              StartsWith(R"csv(finding,unit,file,change,tests,counts,caused by,role,via,line
verdict,,,passed -> failed,t,,,,,
impacted,large(),a.c,branch taken 0 -> 1 times,t,"line 8, 0 -> 1 (branch taken)",,origin,,8
impacted,many(),a.c,0 -> 9 calls,t,,,consequence,large(),
impacted,leaf(),a.c,0 -> 4 calls,t,,,consequence,large() > many(),
)csv"));
}

TEST(Findings, HoldEachUnitOnceWherePathsThroughClassesDisagree) {
  const PatchReport report{.impacted = {called("A", {"R", "B"}, 1), called("B", {"S", "A"}, 1)}};
  std::vector<std::string> impacted;
  for (const ImpactGroup& group : impact_trees(report)) {
    for (const ImpactNode& tree : group.trees) {
      for (const ImpactNode* node : nodes_in(tree)) {
        impacted.insert(impacted.end(), node->impact != nullptr ? 1 : 0, node->unit);
      }
    }
  }
  EXPECT_THAT(impacted, ElementsAre("B", "A"));
}

TEST(Findings, FitTwoScreensUnlessAllIsWanted) {
  ValueComparison values;
  const PatchReport report = huge_change("()", values);
  const std::string brief = render_patch(report, Format::text, values);
  EXPECT_LE(std::ranges::count(brief, '\n'), 100) << brief;
  EXPECT_THAT(brief, AllOf(HasSubstr("differently (1 of 30)"), HasSubstr("and 1 more beneath it"),
                           HasSubstr("Pass --all")));

  const std::string all = render_patch(report, Format::text, values, Extent::all);
  EXPECT_THAT(all, Not(HasSubstr("--all")));
  for (const PatchReport::Observed& unit : report.impacted) {
    EXPECT_THAT(all, HasSubstr(' ' + unit.unit + " "));
  }
}

TEST(Findings, FitACommentWhateverTheNamesAre) {
  // Each grows in its own way when it is escaped.
  for (const std::string piece : {"`", "\\|", "\x01", "|", "é", "x"}) {
    ValueComparison values;
    const std::string name = replace_all(std::string(260, '.'), ".", piece);
    const std::string text = render_patch(huge_change(name, values), Format::markdown, values);
    EXPECT_LE(text.size(), 65'536U) << piece;
    EXPECT_THAT(text, StartsWith("## 30 changed verdicts. 600 methods ran differently"));
  }
}

Json sarif_results(const PatchReport& report) {
  return Json::parse(render_patch(report, Format::sarif))["runs"][0]["results"];
}

/// "RULE URI:FIRST-LAST" for each result.
std::vector<std::string> sarif_places(const PatchReport& report) {
  std::vector<std::string> places;
  for (const Json& result : sarif_results(report)) {
    const Json& place = result.at("locations").at(0).at("physicalLocation");
    places.push_back(fmt::format("{} {}:{}-{}", result["ruleId"].get<std::string>(),
                                 place["artifactLocation"]["uri"].get<std::string>(),
                                 place["region"]["startLine"].get<int>(),
                                 place["region"]["endLine"].get<int>()));
  }
  return places;
}

TEST(Sarif, PutsVerdictsOriginsAndUnrunEditsOnLines) {
  PatchReport report = every_kind_of_root();
  report.changed[0].unrun_lines = {21, 22, 25};
  report.changed.push_back(
      {.unit = "idle()", .file = "é b#:.c", .executed = false, .unentered_lines = {5, 6}});
  report.changed.push_back({.unit = "off()", .file = "a.c", .uncompiled_lines = {40}});
  report.definitions = {{"edit()", {"a.c", 19, 26}}, {"draw()", {"d.c", 7, 9}}};
  EXPECT_THAT(sarif_places(report),
              ElementsAre("changed-verdict a.c:19-19", "origin a.c:8-8", "origin a.c:3-3",
                          "origin d.c:7-7", "edit-not-run a.c:21-22", "edit-not-run a.c:25-25",
                          "edit-not-run %C3%A9%20b%23%3A.c:5-6", "edit-not-compiled a.c:40-40"));
  report.reach_is_partial = true;
  EXPECT_EQ(sarif_places(report).at(4), "edit-not-measured a.c:21-22");
}

TEST(Sarif, PutsAVerdictOnAnEditedFileIfNoCodeChanged) {
  EXPECT_THAT(sarif_places({.verdicts = {{{"t", Verdict::passed, Verdict::failed}}},
                            .edited_files = {"tests/data.txt"}}),
              ElementsAre("changed-verdict tests/data.txt:1-1"));
}

TEST(Sarif, KeepsNamesFromBecomingLinksOrPlaceholders) {
  const Json results = sarif_results({.impacted = {deciding("A{0}::operator[](int)", 1)}});
  EXPECT_THAT(results[0]["message"]["text"].get<std::string>(),
              StartsWith("A{{0}}::operator\\[\\](int) was not edited"));
}

TEST(Sarif, SaysWhatWasNotMeasured) {
  EXPECT_THAT(render_patch({.unmeasured = {{"timed out", {"slow"}}}}, Format::sarif),
              AllOf(HasSubstr("the impact is unknown"), HasSubstr("slow: timed out")));
}

}  // namespace
}  // namespace impex::reports
