#include "reports/figures.h"

#include <fmt/format.h>

#include "core/text.h"

namespace impex::reports {

std::string percent(double share) {
  if (share > 0 && share < 0.01) {
    return "<1%";
  }
  if (share > 0.99 && share < 1) {
    return ">99%";
  }
  return fmt::format("{:.0f}%", 100 * share);
}

std::string count_and_share(std::size_t part, std::size_t whole) {
  if (whole == 0) {
    return "-";
  }
  return fmt::format("{} ({})", part,
                     percent(static_cast<double>(part) / static_cast<double>(whole)));
}

std::string precise(double value) { return fmt::format("{:.4f}", value); }

std::string count_of_units(std::size_t count, Level level) {
  return count_of(count, name_of(level), plural_of(level));
}

std::string plural_of(Level level) {
  return std::string(name_of(level)) + (level == Level::class_ ? "es" : "s");
}

}  // namespace impex::reports
