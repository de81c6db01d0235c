#include "cli/clones.h"

namespace impex::cli {
namespace {

Command describe_clones() {
  return {.name = "clones",
          .group = Group::compare,
          .summary = "Generate equivalent code, and test clone detectors with it",
          .example = "impex clones transform sort.c --ops 2,7 --all",
          .subcommands = {clones_transform_command(), clones_detect_command(),
                          clones_train_command(), clones_evaluate_command()}};
}

const Registration k_clones_registration(describe_clones);

}  // namespace
}  // namespace impex::cli
