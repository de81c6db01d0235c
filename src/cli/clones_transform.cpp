#include <memory>

#include <fmt/format.h>

#include "cli/clones.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "core/text.h"
#include "matcher/clones/transform.h"
#include "reports/clones.h"

namespace impex::cli {
namespace {

struct TransformArguments {
  std::string path;
  std::string output;
  std::string operators = "1-15";
  bool all = false;
  std::optional<std::string> strategy;
  int seed = 0;
  std::string corpus;
  std::vector<std::string> prints;
  std::vector<std::string> flags;
  bool show_sites = false;
  int jobs = available_cores();
  reports::Format format = reports::Format::text;
};

std::unique_ptr<clones::Search> chosen_search(const TransformArguments& arguments) {
  if (arguments.all && arguments.strategy) {
    throw UsageError("--all leaves nothing for --strategy to search", "give only one of them");
  }
  if (!arguments.corpus.empty() && arguments.strategy != "mcmc") {
    throw UsageError("only the strategy mcmc reads a corpus", "add --strategy mcmc");
  }
  if (arguments.all) {
    return std::make_unique<clones::AllSites>();
  }
  clones::NgramModel model;
  if (!arguments.corpus.empty()) {
    for (const fs::path& file : clones::list_sources(arguments.corpus)) {
      model.learn(read_file(file));
    }
    if (model.empty()) {
      throw Error(fmt::format("the corpus {} has no C or C++ code", arguments.corpus));
    }
  }
  return clones::search_named(arguments.strategy.value_or("rs"), std::move(model));
}

ExitStatus transform_whole_folder(const TransformArguments& arguments, const clones::Search& search,
                                  const clones::TransformOptions& options) {
  if (arguments.output.empty() || arguments.show_sites) {
    throw UsageError(fmt::format("{} is a folder", arguments.path),
                     arguments.show_sites ? "give --sites one file"
                                          : "say where its copy should go, with -o DIR");
  }
  const TransformedFolder outcome =
      clones::transform_folder(arguments.path, arguments.output, search, options);
  print_result(reports::render_transformed_folder(outcome, arguments.format));
  if (outcome.failed > 0) {
    throw Error(fmt::format("{} did not parse", count_of(outcome.failed, "source file")),
                "give the flags that they need with -I, -D or --flag");
  }
  return ExitStatus::done;
}

ExitStatus run_transform(const TransformArguments& arguments) {
  catch_interrupts();
  const clones::TransformOptions options{
      .operators = clones::OperatorSet::parse(arguments.operators),
      .sites = {.seed = static_cast<std::uint64_t>(arguments.seed),
                .removable_prints = arguments.prints},
      .flags = arguments.flags,
      .jobs = arguments.jobs};
  const auto search = chosen_search(arguments);
  if (fs::is_directory(arguments.path)) {
    return transform_whole_folder(arguments, *search, options);
  }
  const CloneVariant variant =
      clones::transform_file(clones::load_source(arguments.path), *search, options);
  if (!arguments.output.empty()) {
    write_file_atomically(arguments.output, variant.text);
  }
  if (arguments.show_sites || arguments.format == reports::Format::json) {
    print_result(reports::render_clone_sites(variant, arguments.format));
  } else if (arguments.output.empty()) {
    print_result(variant.text);
  }
  return ExitStatus::done;
}

}  // namespace

Command clones_transform_command() {
  const auto arguments = std::make_shared<TransformArguments>();
  const auto flag_starting = [arguments](const std::string& prefix) {
    return [arguments, prefix](const std::string& value) {
      arguments->flags.push_back(prefix + value);
    };
  };
  return {
      .name = "transform",
      .summary = "Print a program that looks different and behaves the same",
      .example = "impex clones transform sort.c --strategy ga --seed 7",
      .options =
          {{.names = "FILE",
            .help = "A C or C++ file, or a folder of them",
            .target = &arguments->path,
            .required = true},
           {"--ops", "LIST", "The operators to use, such as 2,7,9-12", &arguments->operators},
           {"--all", "", "Apply them at every safe site", &arguments->all},
           {"--strategy",
            "NAME",
            "How to pick sites instead: at random (the default), for edit "
            "distance, or for perplexity",
            &arguments->strategy,
            {"rs", "ga", "mcmc"}},
           {"--seed", "N", "The same seed gives the same output", &arguments->seed},
           {"--corpus", "DIR", "Code to train the n-gram model of mcmc on", &arguments->corpus},
           {"--remove-prints", "PATTERN",
            "Let operator 15 remove prints with this name, or that match this glob",
            &arguments->prints},
           {"-o,--output", "PATH", "Write to this file or, for a folder, this new folder",
            &arguments->output},
           {"--sites", "", "Print the sites and which were applied", &arguments->show_sites},
           {"-I", "DIR", "Look for headers here", flag_starting("-I")},
           {"-D", "MACRO", "Define a macro", flag_starting("-D")},
           {"--flag", "FLAG", "Any other compiler flag, as in --flag=-std=c11", flag_starting("")},
           {.names = "-j,--jobs",
            .value = "N",
            .help = "Files to work on at once",
            .target = &arguments->jobs,
            .minimum = 1},
           format_option(arguments->format, false)},
      .run = [arguments](Context&) { return run_transform(*arguments); }};
}

}  // namespace impex::cli
