#pragma once

#include "cli/command.h"

namespace impex::cli {

/// The subcommands of `impex clones`.
Command clones_transform_command();
Command clones_detect_command();
Command clones_train_command();
Command clones_evaluate_command();

}  // namespace impex::cli
