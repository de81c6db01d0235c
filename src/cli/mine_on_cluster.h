#pragma once

#include <optional>
#include <vector>

#include "cli/build_flags.h"
#include "cli/context.h"

namespace impex::cli {

struct ClusterOutcome {
  std::size_t mined = 0;
  bool lacks_pairs = false;  ///< Where the new commits meet those that were stored before.
};

/// Mines the commits that the database lacks as shards on Slurm, and merges them into it.
ClusterOutcome mine_on_cluster(Context& context, std::vector<Commit> commits,
                               const BuildFlags& flags, std::optional<int> shards);

}  // namespace impex::cli
