#pragma once

#include <string_view>

namespace impex::miner {

/// Stands in TestRuns::opened when it is not known what a test opened. No file has this name.
inline constexpr std::string_view k_any_file = "/";

}  // namespace impex::miner
