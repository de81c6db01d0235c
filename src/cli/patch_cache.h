#pragma once

#include "cli/context.h"
#include "miner/patch/observation_cache.h"

namespace impex::cli {

/// The traces that `diff` and `tests` share. It does not create the mined database.
inline miner::ObservationCache patch_cache(Context& context) {
  return {context.has_database() ? &context.store().database() : nullptr,
          context.cache_directory() / "observations"};
}

}  // namespace impex::cli
