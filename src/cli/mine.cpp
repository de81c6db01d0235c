#include <algorithm>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/build_flags.h"
#include "cli/clone.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/laboratory.h"
#include "core/interrupt.h"
#include "core/progress.h"
#include "core/text.h"
#include "miner/mining/miner.h"
#include "miner/mining/plan.h"
#include "miner/mining/settings_guard.h"

namespace impex::cli {
namespace {

struct MineArguments {
  std::string repository;
  std::string range;
  std::optional<int> last;
  BuildFlags build;
  bool retry = false;
  bool fresh = false;
};

Descriptor lock_for_mining(Context& context) {
  std::optional<Descriptor> lock = try_lock(context.cache_directory() / "mine.lock");
  if (!lock) {
    throw Error(
        fmt::format("another impex is already mining into {}", context.database_path().string()),
        "Wait for it to finish. Queries such as `impex status` work meanwhile.");
  }
  return std::move(*lock);
}

[[noreturn]] void fail_with_commonest_reason(const History& history) {
  std::map<std::string, std::size_t> counts;
  const Revision* example = &history.revisions.back();
  for (const Revision& revision : history.revisions) {
    if (++counts[revision.reason] >= counts[example->reason]) {
      example = &revision;
    }
  }
  throw Error(
      fmt::format("no revision could be traced; the commonest reason ({} of {}): {}",
                  counts[example->reason], history.revisions.size(), example->reason),
      fmt::format("`impex show {}` has the log, and `impex doctor` says what to put in impex.toml. "
                  "Or name the commands with --build CMD --test CMD.",
                  short_id(example->commit.id)));
}

void summarise_mining(const History& history, std::size_t mined_now) {
  const auto count = [&](RevisionStatus status) {
    return static_cast<std::size_t>(
        std::ranges::count(history.revisions, status, &Revision::status));
  };
  const std::size_t skipped = count(RevisionStatus::skipped);
  if (skipped > 0 && skipped == history.revisions.size()) {
    fail_with_commonest_reason(history);
  }
  warn(fmt::format(
      "{}; the database holds {} traced, {} reused and {} skipped, in {}",
      mined_now == 0 ? "nothing new to mine" : "mined " + count_of(mined_now, "revision"),
      count(RevisionStatus::traced), count(RevisionStatus::reused), skipped,
      count_of(history.pairs.size(), "pair")));
}

ExitStatus run_mine(Context& context, const MineArguments& arguments) {
  catch_interrupts();
  if (!arguments.repository.empty()) {
    context.open_repository(local_repository(arguments.repository));
  }
  const miner::Repository& repository = context.repository();
  miner::MiningJob job{
      .requested = miner::requested_commits(repository, arguments.range, arguments.last),
      .retry_skipped = arguments.retry};
  arguments.build.apply_to(context.settings());
  if (repository.is_shallow()) {
    warn(
        "this is a shallow clone, so only the history at hand is mined; "
        "`git fetch --unshallow` gets the rest");
  }

  store::Store& store = context.create_store();
  const Descriptor lock = lock_for_mining(context);
  const Laboratory laboratory(context);
  if (arguments.fresh) {
    store.clear();
  }
  miner::adopt_settings(store, context.settings());
  job.line = miner::line_around(job.requested, !arguments.range.empty(), repository, store);
  try {
    const std::size_t mined = miner::mine(job, repository, laboratory.lab(), store);
    summarise_mining(context.history(), mined);
  } catch (const Interrupted&) {
    warn("finished revisions are kept; run the same command to resume");
    throw;
  }
  return ExitStatus::done;
}

Command describe_mine() {
  const auto arguments = std::make_shared<MineArguments>();
  std::vector<Option> options = {
      {"REPO", "", "A path or a URL (default: the repository here)", &arguments->repository},
      {"--range", "A..B", "Only the commits after A, up to B", &arguments->range},
      {.names = "--last",
       .value = "N",
       .help = "Only the newest N commits",
       .target = &arguments->last,
       .minimum = 1},
      {"--retry", "", "Try skipped revisions again", &arguments->retry},
      {"--fresh", "", "Forget what was mined, and start over", &arguments->fresh},
  };
  std::ranges::move(arguments->build.options(), std::back_inserter(options));
  return {.name = "mine",
          .group = Group::learn,
          .summary = "Build and trace the history, or catch up with it",
          .example = "impex mine --last 150",
          .options = std::move(options),
          .run = [arguments](Context& context) { return run_mine(context, *arguments); }};
}

const Registration mine_registration(describe_mine);

}  // namespace
}  // namespace impex::cli
