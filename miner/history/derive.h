#pragma once

#include "core/history.h"
#include "core/settings.h"
#include "store/store.h"

namespace impex::miner {

/// The history of the store's line.
History derive_history(const store::Store& store, const Settings& settings);

}  // namespace impex::miner
