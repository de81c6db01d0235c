#include <memory>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/database_lock.h"
#include "miner/lab/cache_size.h"
#include "reports/cache_report.h"

namespace impex::cli {
namespace {

struct CacheArguments {
  bool clear = false;
  reports::Format format = reports::Format::text;
};

ExitStatus run_cache(Context& context, const CacheArguments& arguments) {
  const fs::path cache = context.cache_directory();
  if (arguments.clear && fs::exists(cache)) {
    const Descriptor lock = lock_database(context);
    miner::trim_cache(cache, 0);
  }
  print_result(reports::render_cache(cache, miner::bytes_in(cache),
                                     context.settings().cache_limit_mib, arguments.format));
  return ExitStatus::done;
}

Command describe_cache() {
  const auto arguments = std::make_shared<CacheArguments>();
  return {.name = "cache",
          .summary = "Show the size of the build caches, or clear them",
          .example = "impex cache --clear",
          .options = {{"--clear", "", "Delete the caches; the database stays", &arguments->clear},
                      format_option(arguments->format, false)},
          .run = [arguments](Context& context) { return run_cache(context, *arguments); }};
}

const Registration cache_registration(describe_cache);

}  // namespace
}  // namespace impex::cli
