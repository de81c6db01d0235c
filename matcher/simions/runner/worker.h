#pragma once

#include "matcher/simions/protocol/protocol.h"
#include "matcher/simions/runner/board.h"
#include "matcher/simions/runner/confinement.h"

namespace impex::simions {

struct Workshop {
  const char* library = nullptr;
  CallFilter loading = CallFilter::for_loading();
  CallFilter running = CallFilter::for_running();
};

/// For a new process: confines it, loads the library and runs the job from the board's next input
/// on. It may stop early, but only after an input.
[[noreturn]] void work(const Workshop& workshop, const Job& job, Board& board);

}  // namespace impex::simions
