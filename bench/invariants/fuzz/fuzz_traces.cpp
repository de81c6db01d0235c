// Feeds arbitrary bytes through the trace reader into the engine. Only an Error may come of it.

#include <cstddef>
#include <cstdint>

#include "analyses/invariants/engine.h"
#include "analyses/invariants/trace/trace_reader.h"
#include "base/support/error.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace invariants = impex::invariants;
  invariants::Declarations declarations;
  invariants::Engine engine(declarations);
  invariants::TraceReader reader(declarations, std::bind_front(&invariants::Engine::add, &engine));
  try {
    reader.read("input", invariants::bytes_of({reinterpret_cast<const char*>(data), size}));
  } catch (const impex::Error&) {
    // What was read before the fault still gives the engine something to report.
  }
  engine.report();
  return 0;
}
