#pragma once

#include <cstdint>

#include "core/files.h"

namespace impex::miner {

/// Of all files in and below a directory; 0 if it is missing.
std::uintmax_t bytes_in(const fs::path& directory);

/// Deletes from a cache directory until it holds at most `limit` bytes: first work directories,
/// the longest unused first, then the rest. A work directory that is in use stays.
void trim_cache(const fs::path& cache, std::uintmax_t limit);

}  // namespace impex::miner
