#include "cli/context.h"

#include <unistd.h>

#include "core/error.h"

namespace impex::cli {

Context::Context(const GlobalOptions& options) {
  if (!options.directory.empty() && ::chdir(options.directory.c_str()) != 0) {
    throw_errno("change to " + options.directory);
  }
}

}  // namespace impex::cli
