#include <algorithm>

#include <fmt/format.h>

#include "bench/selection/mined_project.h"

namespace impex::miner {
namespace {

/// The shares of tests and of their time that a row of choices skips.
class Savings {
 public:
  void add(const TestChoice& choice) {
    double skipped = 0;
    double seconds = 0;
    double skipped_seconds = 0;
    for (const TestChoice::Test& test : choice.tests) {
      skipped += test.is_selected() ? 0 : 1;
      seconds += test.seconds;
      skipped_seconds += test.is_selected() ? 0 : test.seconds;
    }
    m_tests.push_back(skipped / static_cast<double>(choice.tests.size()));
    m_time.push_back(seconds > 0 ? skipped_seconds / seconds : 0);
    m_widened += choice.reason_for_all.empty() ? 0 : 1;
  }

  void print(std::string_view title) const {
    fmt::print("{}: {}, {} widened to everything; tests skipped {}; time saved {}\n", title,
               m_tests.size(), m_widened, describe(m_tests), describe(m_time));
  }

 private:
  static std::string describe(std::vector<double> shares) {
    if (shares.empty()) {
      return "-";
    }
    std::ranges::sort(shares);
    double sum = 0;
    for (const double share : shares) {
      sum += share;
    }
    return fmt::format("mean {:.1f}%, median {:.1f}%",
                       100 * sum / static_cast<double>(shares.size()),
                       50 * (shares[(shares.size() - 1) / 2] + shares[shares.size() / 2]));
  }

  std::vector<double> m_tests;
  std::vector<double> m_time;
  std::size_t m_widened = 0;
};

void print_savings_on_pairs(MinedProject& project) {
  Savings all;
  Savings with_edits;
  Savings one_function;
  for (const std::string& commit : project.traced_commits()) {
    const PairRecord pair = project.store.pair(commit);
    if (pair.base.empty()) {
      continue;
    }
    const TracedTree head = project.load(commit);
    const TestChoice choice = project.choose(project.load(pair.base), *head.sources, *head.seen);
    std::vector<std::string> edited;
    for (const UnitEvent& event : pair.events) {
      if (event.edit) {
        edited.push_back(event.old_name + event.new_name);
      }
    }
    all.add(choice);
    if (!edited.empty()) {
      with_edits.add(choice);
    }
    if (edited.size() == 1 && !edited.front().ends_with(k_declarations)) {
      one_function.add(choice);
    }
  }
  all.print("pairs");
  with_edits.print("pairs that edit code");
  one_function.print("pairs that edit one function, and any tests");
}

void print_savings_on_functions(MinedProject& project) {
  const TracedTree base = project.load(project.traced_commits().back());
  Savings all;
  Savings selecting;
  for (const Program::Member& member : base.sources->code.members()) {
    if (member.unit->is_declarations() || !base.sources->tree.contains(member.unit->file)) {
      continue;
    }
    std::string text = member.outline->text;
    text.insert(member.unit->spans.front().end_offset - 1, " (void)0; ");
    Tree tree = base.sources->tree;
    tree.at(member.unit->file).blob = project.repository.remember(std::move(text));
    const TestChoice choice =
        project.choose(base, *project.reader.read(std::move(tree)), *base.seen);
    all.add(choice);
    // One that no test runs and that selects nothing would flatter the figure.
    if (std::ranges::any_of(choice.tests, &TestChoice::Test::is_selected)) {
      selecting.add(choice);
    }
  }
  fmt::print("tests of the newest revision: {}\n", base.seen->size());
  all.print("functions");
  selecting.print("functions whose edit selects any test");
}

}  // namespace

void print_savings(MinedProject& project) {
  print_savings_on_pairs(project);
  print_savings_on_functions(project);
}

}  // namespace impex::miner
