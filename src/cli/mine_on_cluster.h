#pragma once

#include <optional>
#include <vector>

#include "cli/build_flags.h"
#include "cli/context.h"

namespace impex::cli {

/// Mines the commits that the database lacks as shards on Slurm, and merges them into it. Returns
/// the number of those commits.
std::size_t mine_on_cluster(Context& context, std::vector<Commit> commits, const BuildFlags& flags,
                            std::optional<int> shards);

}  // namespace impex::cli
