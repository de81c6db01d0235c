#include <memory>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/question.h"
#include "cli/top_option.h"
#include "cli/twins.h"
#include "cli/values.h"
#include "core/error.h"
#include "reports/prediction.h"

namespace impex::cli {
namespace {

struct PredictOptions {
  std::vector<std::string> targets;
  std::optional<std::string> diff;
  std::optional<std::string> model;
  std::optional<int> top;
  bool values = false;
  bool twins = false;
  Level level = Level::method;
  reports::Format format = reports::Format::text;
};

ExitStatus run_predict(Context& context, const PredictOptions& options) {
  if (options.targets.empty() != options.diff.has_value()) {
    throw UsageError(options.diff ? "--diff does not go with other targets" : "nothing to predict",
                     "Name a FILE, FILE:LINE or function, or else use --diff.");
  }
  Question question{.level = options.level,
                    .model = options.model == "history" ? Model::history : Model::combined,
                    .top = rows_wanted(options.top, options.format)};
  for (const std::string& target : options.targets) {
    add_target(question, context, target);
  }
  if (options.diff) {
    add_diff(question, context, *options.diff);
  }
  const ImpactHistory impacts(context, options.values);
  const Answer answer = impacts.predictor().answer(question);
  const auto twins =
      options.twins ? std::optional(twins_of_targets(context, question)) : std::nullopt;
  print_result(reports::render_prediction(impacts.history(), answer, options.format, twins));
  return ExitStatus::done;
}

Command predict_command() {
  const auto options = std::make_shared<PredictOptions>();
  return {
      .name = "predict",
      .group = Group::ask,
      .summary = "Say what will run differently if some code changes",
      .example = "impex predict src/cart.cpp:42",
      .options = {{.names = "TARGET",
                   .help = "A file, FILE:LINE, directory, class or function",
                   .target = &options->targets},
                  {.names = "--diff",
                   .value = "REV|A..B",
                   .help = "Predict for a diff (alone: HEAD against the work tree)",
                   .target = &options->diff,
                   .value_is_optional = true},
                  {.names = "--model",
                   .value = "MODEL",
                   .help = "All the evidence (default), or the matrix alone",
                   .target = &options->model,
                   .choices = {"combined", "history"}},
                  {.names = "--twins",
                   .help = "Also list the functions that compute the same, found by running them",
                   .target = &options->twins},
                  ImpactHistory::option(options->values),
                  top_option(options->top),
                  level_option(options->level),
                  format_option(options->format)},
      .run = [options](Context& context) { return run_predict(context, *options); }};
}

const Registration k_predict(predict_command);

}  // namespace
}  // namespace impex::cli
