#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace impex {

/// How often one place in a function was reached, in total over the tests that show the impact.
struct CountChange {
  enum class Kind { entries, line, branch_taken, branch_not_taken };

  std::uint32_t line = 0;
  std::uint32_t column = 0;
  Kind kind = Kind::line;
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

enum class ImpactRole : std::uint8_t {
  edited,
  origin,       ///< It was called just as before, so a result or some data that it saw differs.
  consequence,  ///< The calls into it changed.
};

std::string_view name_of(ImpactRole role);

/// How a unit ran differently in one pair, and why. A pair has a list of these: first one for each
/// of its differences, in their order, and then one for each other unit whose calls changed.
struct Explanation {
  std::string unit;
  std::optional<ImpactRole> role;  ///< Empty if calls were not recorded.
  /// Of a consequence: the index of the one that it hangs under. Empty if only code that is no unit
  /// called it differently, such as a test's. Following these always comes to an end.
  std::optional<std::uint32_t> caller;
  std::uint64_t calls_before = 0;  ///< Like all counts, over the tests that show the difference.
  std::uint64_t calls_after = 0;
  std::uint64_t amount = 0;         ///< By how much its counters differ, in sum.
  std::vector<CountChange> counts;  ///< In source order.
};

}  // namespace impex
