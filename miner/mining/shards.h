#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "miner/git/repository.h"
#include "miner/mining/miner.h"
#include "store/store.h"

namespace impex::miner {

/// Reads "2/8". Throws a UsageError.
Shard parse_shard(const std::string& text);

/// Joins databases into `target`, all or none. Throws an Error for one that is of another
/// repository or was mined under other settings. Returns how many of the commits that the shards
/// set out to mine are still missing.
std::size_t merge_shards(const std::vector<fs::path>& shards, const Repository& repository,
                         store::Store& target);

}  // namespace impex::miner
