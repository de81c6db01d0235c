#include "cli/mine_on_cluster.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/digest.h"
#include "core/installation.h"
#include "miner/mining/settings_guard.h"
#include "miner/mining/shards.h"
#include "miner/mining/slurm.h"

namespace impex::cli {
namespace {

/// Each shard starts with a cold build, which fewer revisions would not repay.
constexpr std::size_t k_usual_revisions_per_shard = 25;
constexpr std::size_t k_most_usual_shards = 64;

}  // namespace

ClusterOutcome mine_on_cluster(Context& context, std::vector<Commit> commits,
                               const BuildFlags& flags, std::optional<int> shards) {
  const std::map<std::string, store::StoredRevision> stored = context.store().revisions();
  const auto is_new = [&](const Commit& commit) { return !stored.contains(commit.id); };
  const auto new_commits = static_cast<std::size_t>(std::ranges::count_if(commits, is_new));
  if (new_commits == 0) {
    return {};
  }
  // The newest traced commit before the new ones is mined again, as their base.
  auto first = std::ranges::find_if(commits, is_new);
  while (first != commits.begin() && (is_new(*first) || !stored.at(first->id).base)) {
    --first;
  }
  commits.erase(commits.begin(), first);

  const std::size_t usual =
      std::clamp<std::size_t>(commits.size() / k_usual_revisions_per_shard, 1, k_most_usual_shards);
  miner::SlurmJob job{.command = {own_executable(), "-C", context.options().directory, "mine",
                                  "--range", commits.front().parent + ".." + commits.back().id},
                      .shards = std::min(shards ? *shards : usual, commits.size()),
                      .cores_per_shard = flags.jobs().value_or(1)};
  std::ranges::copy(flags.as_arguments(), std::back_inserter(job.command));
  job.command.insert(job.command.end(), {"--jobs", std::to_string(job.cores_per_shard)});
  if (!context.options().config.empty()) {
    job.command.insert(job.command.end(), {"--config", context.options().config});
  }
  job.directory = context.cache_directory() / "slurm" /
                  content_id(fmt::format("{} {} {}", fmt::join(job.command, " "), job.shards,
                                         miner::defining_settings(context.settings())));

  const miner::Gaps gaps =
      miner::merge_shards(miner::mine_on_slurm(job), context.repository(), context.store());
  remove_tree(job.directory);
  return {new_commits, gaps.pairs > 0};
}

}  // namespace impex::cli
