#pragma once

#include <string>

#include "cli/context.h"
#include "core/prediction.h"

namespace impex::cli {

/// Adds a FILE, FILE:LINE or NAME. Throws an Error with the nearest matches if it names nothing.
void add_target(Question& question, Context& context, const std::string& typed);

/// Adds what changes in `range`, which is as for resolve_sides().
void add_diff(Question& question, Context& context, const std::string& range);

}  // namespace impex::cli
