#pragma once

#include "cli/context.h"
#include "core/files.h"

namespace impex::cli {

/// Held by a command that mines into the database or clears its caches. Throws an Error if
/// another has it.
Descriptor lock_database(Context& context);

}  // namespace impex::cli
