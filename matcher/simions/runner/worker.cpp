#include "matcher/simions/runner/worker.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <span>

#include <dlfcn.h>
#include <unistd.h>

#include "core/error.h"
#include "matcher/simions/runner/arena.h"
#include "matcher/simions/runner/attempt.h"
#include "matcher/simions/runner/session.h"
#include "matcher/simions/runner/snapshot.h"

namespace impex::simions {
namespace {

using Code = void (*)();

constexpr std::int64_t k_steps_per_constructor = 20'000'000;

void* symbol_in(void* library, const char* name) {
  void* symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr) {
    throw Error(dlerror());
  }
  return symbol;
}

void run_input(Code entry, const Job& job, Board& board) {
  // Never deleted: it lies in the arena, and the attempt may leave it in any state.
  const auto* session = new Session(job, board.next_input(), board.timeouts());
  errno = 0;
  const Outcome outcome = attempt(entry);
  if (outcome == Outcome::valid) {
    board.record(outcome, session->transcript.texts());
  } else {
    board.record(session->source.gave_null() ? Outcome::refused_null : outcome);
  }
}

[[noreturn]] void load_and_run(const Workshop& workshop, const Job& job, Board& board) {
  catch_faults();
  setvbuf(stdout, nullptr, _IONBF, 0);  // Printing must not go unnoticed in a buffer.
  allow_steps(k_steps_per_constructor);
  workshop.loading.impose();
  void* library = dlopen(workshop.library, RTLD_NOW);
  const auto entry = reinterpret_cast<Code>(symbol_in(library, job.entry.c_str()));
  // The link hides these from the loader, so that they run under the strict filter.
  const std::span constructors(static_cast<Code*>(symbol_in(library, "impex_constructors_begin")),
                               static_cast<Code*>(symbol_in(library, "impex_constructors_end")));
  Snapshot snapshot(workshop.library);
  workshop.running.impose();

  use_arena();
  for (const Code constructor : constructors) {
    allow_steps(k_steps_per_constructor);
    attempt(constructor);
  }
  const bool can_restore = snapshot.take(pin_arena());
  board.set_ready(true);
  run_input(entry, job, board);
  while (can_restore && board.next_input() < job.plan.size()) {
    snapshot.restore();
    reset_arena();
    run_input(entry, job, board);
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

void work(const Workshop& workshop, const Job& job, Board& board) {
  try {
    load_and_run(workshop, job, board);
  } catch (const Error& error) {
    board.report_problem(error.what());
  }
  _exit(EXIT_FAILURE);
}

}  // namespace impex::simions
