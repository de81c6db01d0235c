#include <memory>

#include <fmt/format.h>

#include "cli/clones.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "core/progress.h"
#include "core/text.h"
#include "matcher/clones/evaluation.h"
#include "reports/clones.h"

namespace impex::cli {
namespace {

struct CloneEvaluationArguments {
  std::string folder;
  std::vector<std::string> detectors;
  std::vector<std::string> commands;
  std::vector<std::string> datasets;
  int problems = 0;
  int per_problem = 0;
  int seed = 0;
  std::string output;
  int jobs = available_cores();
  reports::Format format = reports::Format::text;
};

std::vector<std::unique_ptr<clones::Detector>> chosen_detectors(
    const CloneEvaluationArguments& arguments) {
  std::vector<std::unique_ptr<clones::Detector>> detectors;
  for (const std::string& name :
       arguments.detectors.empty() ? clones::installed_detectors() : arguments.detectors) {
    detectors.push_back(clones::detector_named(name));
  }
  for (const std::string& command : arguments.commands) {
    detectors.push_back(clones::command_detector(command));
  }
  return detectors;
}

ExitStatus run_clone_evaluation(const CloneEvaluationArguments& arguments) {
  catch_interrupts();
  const auto detectors = chosen_detectors(arguments);
  const auto seed = static_cast<std::uint64_t>(arguments.seed);
  clones::Encoder encoder;
  const clones::Corpus corpus =
      clones::load_corpus(arguments.folder, encoder,
                          {.problems = static_cast<std::size_t>(arguments.problems),
                           .per_problem = static_cast<std::size_t>(arguments.per_problem),
                           .seed = seed,
                           .jobs = arguments.jobs});
  if (!corpus.unparsed.empty()) {
    warn(fmt::format("left out {} that did not parse, such as {}",
                     count_of(corpus.unparsed.size(), "program"), corpus.unparsed.front()));
  }
  std::vector<clones::Dataset> datasets;
  for (const std::string& name :
       arguments.datasets.empty() ? clones::dataset_names() : arguments.datasets) {
    datasets.push_back(clones::dataset_named(name, corpus));
  }
  const CloneEvaluation evaluation =
      clones::evaluate(corpus, datasets, detectors,
                       {.seed = seed, .jobs = arguments.jobs, .output = arguments.output});
  print_result(reports::render_clone_evaluation(evaluation, arguments.format));
  return ExitStatus::done;
}

}  // namespace

Command clones_evaluate_command() {
  const auto arguments = std::make_shared<CloneEvaluationArguments>();
  return {
      .name = "evaluate",
      .summary = "Measure how well clone detectors stand up to generated variants",
      .example = "impex clones evaluate solutions --per-problem 20",
      .options = {{.names = "DIR",
                   .help = "A folder with one folder of solutions for each problem",
                   .target = &arguments->folder,
                   .required = true},
                  {"--detector", "NAME",
                   "default, sim, cpd or jscpd; all that are installed unless given",
                   &arguments->detectors},
                  {"--command", "CMD",
                   "A further detector: gets two files, prints a score from 0 to 1",
                   &arguments->commands},
                  {"--dataset", "NAME", "Build only this data set", &arguments->datasets,
                   clones::dataset_names()},
                  {"--problems", "N", "Sample this many problems; 0 for all", &arguments->problems},
                  {"--per-problem", "N", "Sample this many solutions of each; 0 for all",
                   &arguments->per_problem},
                  {"--seed", "N", "The same seed gives the same pairs", &arguments->seed},
                  {"-o,--output", "DIR", "Keep the variants here", &arguments->output},
                  {.names = "-j,--jobs",
                   .value = "N",
                   .help = "Programs to work on at once",
                   .target = &arguments->jobs,
                   .minimum = 1},
                  format_option(arguments->format)},
      .run = [arguments](Context&) { return run_clone_evaluation(*arguments); }};
}

}  // namespace impex::cli
