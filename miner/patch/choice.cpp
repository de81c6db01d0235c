#include "miner/patch/choice.h"

#include <algorithm>
#include <map>

#include "core/encoding.h"
#include "miner/pairs/selection.h"

namespace impex::miner {
namespace {

/// All in a test source that can decide which cases there are. That is everything but the body of
/// a case, since a helper may make the parameters of others.
std::map<std::string_view, Digest> makers_of_cases(const Program& tests, const std::string& file) {
  std::map<std::string_view, Digest> makers;
  for (const Program::Member& member : tests.members_of(file)) {
    const Unit& unit = *member.unit;
    const bool is_case = unit.identifier.starts_with("TEST") || unit.identifier == "TYPED_TEST";
    makers[unit.name] = is_case ? unit.signature : unit.tokens;
  }
  return makers;
}

bool may_list_other_tests(const ChoiceRequest& request) {
  const bool has_cases = std::ranges::any_of(
      *request.seen_before, [](const auto& test) { return !test.second.test.framework.empty(); });
  const auto may_change_list = [&](const std::string& path) {
    const Role role = role_in_either(path, request.before, request.after);
    if (role == Role::build || role == Role::test_build || role == Role::test_framework) {
      return true;
    }
    if (role == Role::documentation) {
      return false;
    }
    // A build file may find its tests, or their data, by a pattern.
    const bool comes_or_goes =
        request.before.tree.contains(path) != request.after.tree.contains(path);
    // doctest's cases may stand among the code.
    const Program Sources::* program = role == Role::code ? &Sources::code : &Sources::tests;
    const bool may_hold_cases =
        role == Role::test || (role == Role::code && mentions(request.after.code, "TEST_CASE"));
    return comes_or_goes || (has_cases && may_hold_cases &&
                             makers_of_cases(request.before.*program, valid_utf8(path)) !=
                                 makers_of_cases(request.after.*program, valid_utf8(path)));
  };
  return std::ranges::any_of(differing_paths(request.before.tree, request.after.tree),
                             may_change_list);
}

TestChoice::Test judge_test(const TestCase& test, const Observation& seen,
                            const Selection& selection) {
  const auto known = seen.find(test.name);
  if (known == seen.end()) {
    return {test, "it is new"};
  }
  const TestRuns& runs = known->second;
  return {test, runs.test == test ? selection.reason_to_run(runs) : "its command changed",
          runs.seconds};
}

TestChoice choose_without_trace(const ChoiceRequest& request) {
  TestChoice choice;
  if (request.before.tree == request.after.tree) {
    return choice;
  }
  choice.reason_for_all = "the older side has no trace";
  if (request.needs_names_of_all) {
    for (TestCase& test : request.list_tests()) {
      choice.tests.push_back({std::move(test), choice.reason_for_all});
    }
  }
  return choice;
}

TestChoice choose_by_trace(const SourceReader& reader, const ChoiceRequest& request) {
  const Observation& seen = *request.seen_before;
  const Selection selection(reader, request.before, request.after,
                            reader.match(request.before, request.after), seen);
  TestChoice choice{.reason_for_all = selection.reason_for_all()};
  std::vector<TestCase> tests;
  if ((request.needs_names_of_all || choice.reason_for_all.empty()) &&
      may_list_other_tests(request)) {
    tests = request.list_tests();
  } else {
    std::ranges::transform(seen, std::back_inserter(tests),
                           [](const auto& test) { return test.second.test; });
  }
  for (const TestCase& test : tests) {
    choice.tests.push_back(judge_test(test, seen, selection));
  }
  return choice;
}

}  // namespace

TestChoice choose_tests(const SourceReader& reader, const ChoiceRequest& request) {
  TestChoice choice =
      request.seen_before ? choose_by_trace(reader, request) : choose_without_trace(request);
  std::ranges::sort(choice.tests, {}, [](const TestChoice::Test& t) { return t.test.name; });
  return choice;
}

}  // namespace impex::miner
