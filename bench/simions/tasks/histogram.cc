// How often each word occurs.
#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

using Words = std::vector<std::string>;

std::map<std::string, int> solve_by_subscript(const Words& words) {
  std::map<std::string, int> counts;
  for (const auto& word : words) {
    ++counts[word];
  }
  return counts;
}

std::unordered_map<std::string, size_t> solve_by_counting(const Words& all) {
  std::unordered_map<std::string, size_t> table;
  for (size_t i = 0; i < all.size(); i++) {
    table.emplace(all[i], std::count(all.begin(), all.end(), all[i]));
  }
  return table;
}

std::map<std::string, long> solve_by_runs(Words list) {
  std::sort(list.begin(), list.end());
  std::map<std::string, long> runs;
  auto run = list.begin();
  while (run != list.end()) {
    auto after = std::upper_bound(run, list.end(), *run);
    runs.insert({*run, after - run});
    run = after;
  }
  return runs;
}

void solve_into_reference(const Words& input, std::map<std::string, unsigned>& out) {
  out = {};
  std::for_each(input.rbegin(), input.rend(), [&out](const std::string& key) {
    auto [entry, fresh] = out.try_emplace(key, 1);
    entry->second += fresh ? 0 : 1;
  });
}

std::map<std::string, int> solve_by_recursion(Words rest) {
  if (rest.empty()) {
    return {};
  }
  const std::string last = rest.back();
  rest.pop_back();
  auto tally = solve_by_recursion(rest);
  tally[last] += 1;
  return tally;
}

std::map<std::string, int> miss_stop_word(const Words& words) {
  auto counts = solve_by_subscript(words);
  counts.erase("nevertheless");
  return counts;
}

std::map<std::string, int> miss_empty_word(const Words& words) {
  std::map<std::string, int> counts;
  for (const auto& word : words) {
    if (!word.empty()) {
      counts[word]++;
    }
  }
  return counts;
}
