#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace impex::miner {

/// Lines that stand in the place of others. They count from 0, and either stretch may be empty.
struct Hunk {
  std::size_t old_begin = 0;
  std::size_t old_end = 0;
  std::size_t new_begin = 0;
  std::size_t new_end = 0;
};

/// In order, as `git diff --patience --unified=0` finds them.
std::vector<Hunk> differing_lines(std::string_view before, std::string_view after);

}  // namespace impex::miner
