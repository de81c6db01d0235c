#include "miner/patch/unrun_lines.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "miner/git/line_diff.h"
#include "miner/pairs/words.h"
#include "miner/patch/unit_counts.h"

namespace impex::miner {
namespace {

/// Whether any test ran each stretch of code, by its begin and end.
using Stretches = std::map<std::pair<Position, Position>, bool>;

struct PartTotals {
  std::vector<Range> counters;
  std::string test;  ///< One that runs it.
};

std::map<Trace::Part, PartTotals> totals_of_unit(UnitKey unit, const Observation& observation) {
  std::map<Trace::Part, PartTotals> totals;
  for (const auto& [test, runs] : observation) {
    for (const std::shared_ptr<const Trace>& trace : runs.traces) {
      std::size_t offset = 0;
      for (const Trace::Part& part : trace->parts) {
        if (part.unit == unit) {
          PartTotals& total =
              totals.try_emplace(part, PartTotals{std::vector<Range>(part.size), test})
                  .first->second;
          for (std::size_t i = 0; i < part.size; ++i) {
            total.counters[i].high = total.counters[i].low += trace->counts[offset + i];
          }
        }
        offset += part.size;
      }
    }
  }
  return totals;
}

Stretches stretches_of(const Program::Member& member, Specimen& head) {
  Stretches stretches;
  for (const auto& [part, total] : totals_of_unit(unit_key(member), head.observation())) {
    if (head.trace_maker().function_of(part) == nullptr) {
      head.run({total.test});
      head.release();
    }
    const CoveredFunction* function = head.trace_maker().function_of(part);
    if (function == nullptr) {
      return {};
    }
    for (const Region& region : function->regions) {
      if (region.kind == Region::Kind::code) {
        stretches[{region.begin, region.end}] |= count_of_region(region, total.counters) != 0U;
      }
    }
  }
  return stretches;
}

/// Its first word did not run, or a statement within it did not, as in `if (error) return;`.
bool is_unrun(std::uint32_t line, std::string_view text, const Stretches& stretches) {
  const std::size_t first = text.find_first_not_of(" \t{}");
  if (first == std::string_view::npos || text[first] == '#' || text[first] == '/' ||
      text.substr(first).starts_with("* ") || trim(text).ends_with("*/")) {
    return false;
  }
  const Position start{line, static_cast<std::uint32_t>(first + 1)};
  bool start_ran = true;
  for (const auto& [place, ran] : stretches) {
    const auto [begin, end] = place;
    const bool is_within = begin.line == line && end.line == line && end.column <= text.size();
    if (!ran && is_within && text[end.column - 1] == ';') {
      return true;
    }
    // Later ones lie inside earlier ones.
    start_ran = begin <= start && start < end ? ran : start_ran;
  }
  return !start_ran;
}

}  // namespace

std::vector<std::uint32_t> unrun_edited_lines(const Program::Member* was, const Program::Member& is,
                                              Specimen& head) {
  const Stretches stretches = stretches_of(is, head);
  const std::vector<std::string_view> lines = split_lines(is.outline->text);
  const std::uint32_t first_line = is.unit->spans.front().begin.line;
  std::vector<std::uint32_t> unrun;
  for (const Hunk& hunk : differing_lines(was != nullptr ? text_of(*was) : "", text_of(is))) {
    for (std::size_t line = first_line + hunk.new_begin; line < first_line + hunk.new_end; ++line) {
      if (is_unrun(static_cast<std::uint32_t>(line), lines.at(line - 1), stretches)) {
        unrun.push_back(static_cast<std::uint32_t>(line));
      }
    }
  }
  return unrun;
}

}  // namespace impex::miner
