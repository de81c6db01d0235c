#pragma once

#include "reports/lsp/channel.h"
#include "reports/lsp/project.h"

namespace impex::reports::lsp {

/// Speaks the Language Server Protocol until the editor says `exit` or closes the input.
/// Returns whether it had asked for a shutdown first.
bool serve(Channel& channel, Project& project);

}  // namespace impex::reports::lsp
