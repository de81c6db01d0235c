#include <memory>

#include <fmt/format.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/database_lock.h"
#include "core/progress.h"
#include "core/text.h"
#include "miner/mining/shards.h"

namespace impex::cli {
namespace {

ExitStatus run_merge(Context& context, const std::vector<std::string>& shards) {
  const miner::Repository& repository = context.repository();
  store::Store& store = context.create_store();
  const Descriptor lock = lock_database(context);
  const miner::Gaps gaps = miner::merge_shards({shards.begin(), shards.end()}, repository, store);
  warn(fmt::format("the database holds {} in {}",
                   count_of(context.history().revisions.size(), "revision"),
                   count_of(context.history().pairs.size(), "pair")));
  if (gaps.revisions > 0) {
    warn(fmt::format("it still lacks {}; merge the other shards too",
                     count_of(gaps.revisions, "revision")));
  }
  if (gaps.pairs > 0) {
    warn(fmt::format("it lacks {} where ranges meet that were mined apart; `impex mine` adds that",
                     count_of(gaps.pairs, "pair")));
  }
  return ExitStatus::done;
}

Command describe_merge() {
  const auto shards = std::make_shared<std::vector<std::string>>();
  return {.name = "merge",
          .group = Group::learn,
          .summary = "Join the databases of shards into this repository's",
          .example = "impex merge shard-*.db",
          .options = {{.names = "DB",
                       .help = "Written by `impex mine --shard I/N`; in any order",
                       .target = shards.get(),
                       .required = true}},
          .run = [shards](Context& context) { return run_merge(context, *shards); }};
}

const Registration merge_registration(describe_merge);

}  // namespace
}  // namespace impex::cli
