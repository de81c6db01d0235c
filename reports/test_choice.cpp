#include "reports/test_choice.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"
#include "reports/figures.h"
#include "reports/json.h"

namespace impex::reports {
namespace {

/// CTest compiles an expression into at most 64 KiB, which takes up to four bytes a character.
constexpr std::size_t k_longest_ctest_filter = 16'000;
/// Linux takes 128 KiB in one argument or variable.
constexpr std::size_t k_longest_gtest_filter = 120'000;

bool selects_everything(const TestChoice& choice) {
  return !choice.reason_for_all.empty() ||
         (!choice.tests.empty() &&
          std::ranges::all_of(choice.tests, &TestChoice::Test::is_selected));
}

std::string literal_in_ctest(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    escaped += std::string_view("^$.[]|()?+*\\").find(letter) != std::string_view::npos ? "\\" : "";
    escaped += letter;
  }
  return escaped;
}

std::string summary_of_choice(const TestChoice& choice, std::size_t selected) {
  if (!choice.reason_for_all.empty()) {
    return fmt::format("Run all tests ({}): {}.", selected, choice.reason_for_all);
  }
  if (selected == 0) {
    return "No test has to run: the change reaches none.";
  }
  double seconds = 0;
  double all_seconds = 0;
  for (const TestChoice::Test& test : choice.tests) {
    seconds += test.is_selected() ? test.seconds : 0;
    all_seconds += test.seconds;
  }
  return fmt::format(
      "Run {} of {}{}.", selected, count_of(choice.tests.size(), "test"),
      seconds > 0 ? ", " + percent(seconds / all_seconds) + " of the test time" : "");
}

Json choice_json(const TestChoice& choice) {
  Json tests = Json::array();
  for (const TestChoice::Test& test : choice.tests) {
    if (test.is_selected()) {
      tests.push_back({{"name", test.test.name},
                       {"reason", test.reason},
                       {"runner_test", test.test.runner_test},
                       {"framework", test.test.framework}});
    }
  }
  return {{"commit", choice.commit.empty() ? Json() : Json(choice.commit)},
          {"base", choice.base},
          {"tests", tests},
          {"total", choice.tests.size()},
          {"all", selects_everything(choice)},
          {"filters", {{"ctest", ctest_filter(choice)}, {"gtest", gtest_filter(choice)}}}};
}

}  // namespace

std::string render_test_choice(const TestChoice& choice, Format format) {
  if (format == Format::json) {
    return render_json(choice_json(choice));
  }
  Table table{{{"test", Column::Kind::code}, {"reason"}}};
  for (const TestChoice::Test& test : choice.tests) {
    if (test.is_selected()) {
      table.rows.push_back({test.test.name, test.reason});
    }
  }
  Document document = {Paragraph{summary_of_choice(choice, table.rows.size())}};
  if (!table.rows.empty() || format == Format::csv) {
    document.emplace_back(std::move(table));
  }
  return render(document, format);
}

std::string ctest_filter(const TestChoice& choice) {
  std::set<std::string> names;
  for (const TestChoice::Test& test : choice.tests) {
    if (test.is_selected()) {
      names.insert(literal_in_ctest(test.test.runner_test));
    }
  }
  const std::string filter = names.empty() ? "^$" : fmt::format("^({})$", fmt::join(names, "|"));
  return selects_everything(choice) || filter.size() > k_longest_ctest_filter ? "." : filter;
}

std::string gtest_filter(const TestChoice& choice) {
  struct Suite {
    std::set<std::string> selected;
    bool is_whole = true;
  };
  std::map<std::string, Suite> suites;
  for (const TestChoice::Test& test : choice.tests) {
    if (test.test.framework != "gtest") {
      continue;
    }
    const std::string& name = test.test.case_name;
    Suite& suite = suites[name.substr(0, name.find('.'))];
    suite.is_whole = suite.is_whole && test.is_selected();
    if (test.is_selected()) {
      suite.selected.insert(name);
    }
  }
  std::vector<std::string> patterns;
  for (const auto& [name, suite] : suites) {
    if (suite.is_whole) {
      patterns.push_back(name + ".*");
    } else {
      patterns.insert(patterns.end(), suite.selected.begin(), suite.selected.end());
    }
  }
  const std::string filter = patterns.empty() ? "-*" : fmt::format("{}", fmt::join(patterns, ":"));
  return selects_everything(choice) || filter.size() > k_longest_gtest_filter ? "*" : filter;
}

}  // namespace impex::reports
