#include "reports/invariants.h"

#include <algorithm>

#include "cli/command.h"
#include "core/progress.h"
#include "core/text.h"
#include "miner/invariants/engine.h"
#include "miner/invariants/trace/trace_reader.h"

namespace impex::cli {
namespace {

struct InvariantsOptions {
  std::vector<std::string> traces;
  bool no_optimize = false;
  bool candidates = false;
  reports::Format format = reports::Format::text;
};

InvariantReport invariants_of_traces(const InvariantsOptions& options) {
  const auto holds_declarations = [](const std::string& path) {
    return path.ends_with(".decls") || path.ends_with(".decls.gz");
  };
  std::vector<std::string> paths;
  std::ranges::copy_if(options.traces, std::back_inserter(paths), holds_declarations);
  std::ranges::remove_copy_if(options.traces, std::back_inserter(paths), holds_declarations);
  invariants::Declarations declarations;
  invariants::Engine engine(declarations, !options.no_optimize);
  invariants::TraceReader reader(declarations, engine.sink());
  for (const std::string& path : paths) {
    reader.read(path == "-" ? "stdin" : path, invariants::open_bytes(path));
  }
  if (reader.unfinished_calls() > 0) {
    warn("ignored " + count_of(reader.unfinished_calls(), "entry", "entries") + " with no exit");
  }
  return engine.report();
}

Command describe_invariants() {
  const auto options = std::make_shared<InvariantsOptions>();
  return {.name = "invariants",
          .group = Group::measure,
          .summary = "Find likely invariants of a revision's functions, or in a Daikon trace",
          .example = "impex invariants --trace stack.decls stack.dtrace.gz",
          .options = {{"--trace", "FILE", "Read Daikon .decls and .dtrace files; - is stdin", &options->traces},
                      {"--no-optimize", "", "Check every candidate: slow, with the same result", &options->no_optimize},
                      {"--candidates", "", "Also give the number of candidates over the samples", &options->candidates},
                      format_option(options->format)},
          .run = [options](Context& /*context*/) {
            print_result(reports::render_invariants(invariants_of_traces(*options), options->candidates, options->format));
            return ExitStatus::done;
          }};
}

const Registration k_invariants(describe_invariants);

}  // namespace
}  // namespace impex::cli
