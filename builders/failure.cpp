#include "builders/failure.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace impex::builders {
namespace {

constexpr std::size_t k_longest_reason = 240;
constexpr std::uintmax_t k_least_free_bytes = std::uintmax_t{256} << 10U;

}  // namespace

std::string first_error(std::string_view output) {
  std::vector<std::string_view> lines = split_lines(output);
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  if (lines.empty()) {
    return "no output";
  }
  for (const std::string_view mark : {"CMake Error", "error: ", "ERROR: ", "*** "}) {
    const auto found = std::ranges::find_if(
        lines, [&](std::string_view line) { return line.find(mark) != std::string_view::npos; });
    if (found == lines.end()) {
      continue;
    }
    std::string reason(trim(*found));
    // CMake gives the place on one line and the cause on the next.
    if (reason.ends_with(':') && found + 1 != lines.end()) {
      reason.append(" ").append(trim(found[1]));
    }
    return reason.substr(0, k_longest_reason);
  }
  return std::string(trim(lines.back()).substr(0, k_longest_reason));
}

void check_disk(const fs::path& directory, std::string_view output) {
  const bool tool_says_so = output.find("No space left on device") != std::string_view::npos ||
                            output.find("Disk quota exceeded") != std::string_view::npos;
  if (tool_says_so || fs::space(directory).available < k_least_free_bytes) {
    throw Error("no space is left on the disk that holds " + directory.string(),
                "Free some space and run the command again; it goes on where it stopped.");
  }
}

}  // namespace impex::builders
