#pragma once

#include "cli/command.h"

namespace impex::cli {

/// What commands share.
class Context {
 public:
  explicit Context(const GlobalOptions& options);
};

}  // namespace impex::cli
