#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "cli/command.h"

namespace impex::cli {

inline Option top_option(std::optional<int>& top) {
  return {.names = "--top",
          .value = "N",
          .help = "Show the first N rows (default: 15, or all in JSON and CSV)",
          .target = &top,
          .minimum = 1};
}

inline std::size_t rows_wanted(std::optional<int> top, reports::Format format) {
  if (top) {
    return static_cast<std::size_t>(*top);
  }
  const bool is_for_programs = format == reports::Format::json || format == reports::Format::csv;
  return is_for_programs ? std::numeric_limits<std::size_t>::max() : 15;
}

}  // namespace impex::cli
