#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/clones.h"
#include "cli/clones_shared.h"
#include "core/interrupt.h"
#include "core/progress.h"
#include "core/text.h"
#include "matcher/clones/learning/hardening.h"
#include "reports/clones.h"

namespace impex::cli {
namespace {

struct TrainArguments {
  CorpusArguments corpus;
  std::vector<std::string> detectors;
  std::string models{k_models_folder};
  std::string split = "program";
  bool fresh = false;
  bool adversarial = false;
  std::optional<std::string> against;
  AgentArguments agent;
  clones::NetworkShape shape;
  int length = 512;
  int epochs = 8;
  double learning_rate = 0.003;
  reports::Format format = reports::Format::text;
};

std::vector<clones::TrainingOptions> planned_trainings(const TrainArguments& arguments) {
  std::vector<clones::TrainingOptions> trainings;
  for (const std::string& name : clones::architecture_names()) {
    if (arguments.detectors.empty() || std::ranges::count(arguments.detectors, name) > 0) {
      trainings.push_back({.shape = arguments.shape,
                           .length = arguments.length,
                           .epochs = arguments.epochs,
                           .learning_rate = arguments.learning_rate,
                           .seed = static_cast<std::uint64_t>(arguments.corpus.seed),
                           .jobs = arguments.corpus.jobs,
                           .folder = arguments.models});
      trainings.back().shape.architecture = clones::ModelKind::named(name)->architecture;
    }
  }
  return trainings;
}

/// All detectors learn from the same variants, which are made when the first needs them.
clones::Adversary adversary_for(const TrainArguments& arguments, const std::string& target,
                                const clones::Split& split, clones::Encoder& encoder) {
  const auto make = [&, target] {
    DetectorShelf shelf(arguments.models, encoder, arguments.corpus.jobs);
    const std::vector<const clones::EncodedFile*> programs = clones::programs_of(split.training);
    const clones::AttackOptions options = arguments.agent.options(arguments.corpus);
    clones::Agent agent(*shelf.open(target), shelf.state_reader(programs), encoder, options);
    agent.practise(programs, arguments.agent.episodes);
    return clones::make_training_variants(split, agent, options);
  };
  std::vector guides{clones::ModelKind{clones::Architecture::textlstm}.file_in(arguments.models)};
  if (const auto learned = clones::ModelKind::named(target)) {
    guides.push_back(learned->file_in(arguments.models));
  }
  return {
      digest_of(fmt::format("{} {} {}", target, arguments.agent.queries, arguments.agent.episodes)),
      guides,
      [make, made = std::optional<clones::TrainingVariants>()]() mutable
          -> const clones::TrainingVariants& { return made ? *made : made.emplace(make()); }};
}

/// What can be refused before the corpus is read.
void check_train_arguments(const TrainArguments& arguments,
                           const std::vector<clones::TrainingOptions>& trainings) {
  if (arguments.against && !arguments.adversarial) {
    throw UsageError("only adversarial training attacks a detector", "add --adversarial");
  }
  if (!(arguments.learning_rate > 0)) {
    throw UsageError("--learning-rate must be more than 0");
  }
  if (fs::exists(arguments.models) && !fs::is_directory(arguments.models)) {
    throw Error(fmt::format("{} is not a folder", arguments.models), "name one with --models");
  }
  clones::find_engine();
  if (!arguments.against) {
    return;
  }
  const auto kind = clones::ModelKind::named(*arguments.against);
  const bool is_trained_here = kind && std::ranges::any_of(trainings, [&](const auto& training) {
                                 return training.shape.architecture == kind->architecture;
                               });
  if (is_trained_here && kind->is_adversarial) {
    throw UsageError(fmt::format("{} cannot guide the variants that it learns from", kind->name()),
                     fmt::format("use --against {}", kind->detector()));
  }
  if (!is_trained_here) {
    clones::Encoder encoder;
    DetectorShelf(arguments.models, encoder, 1).open(*arguments.against);
  }
}

ExitStatus run_train(const TrainArguments& arguments) {
  catch_interrupts();
  const std::vector<clones::TrainingOptions> trainings = planned_trainings(arguments);
  check_train_arguments(arguments, trainings);
  clones::Encoder encoder;
  const clones::Corpus corpus = arguments.corpus.load(encoder);
  const clones::Split split = clones::split_corpus(
      corpus, arguments.split == "problem" ? clones::SplitBy::problem : clones::SplitBy::program,
      trainings.front().seed);
  if (split.size() < corpus.size()) {
    warn(fmt::format("left out {}: each is filed under another problem too, or alone in its own",
                     count_of(corpus.size() - split.size(), "program")));
  }

  const std::string first = clones::ModelKind{trainings.front().shape.architecture}.name();
  const clones::Adversary adversary =
      adversary_for(arguments, arguments.against.value_or(first), split, encoder);
  std::vector<const clones::Adversary*> rounds{nullptr};
  if (arguments.adversarial) {
    rounds.push_back(&adversary);
  }
  for (const clones::Adversary* round : rounds) {
    for (const clones::TrainingOptions& options : trainings) {
      if (arguments.fresh) {
        clones::discard_training(options, round);
      }
      clones::check_can_train(split, options, round);
    }
  }
  CloneTraining outcome{corpus.problems.size(), split.training.size(), split.validation.size(),
                        split.test.size(), corpus.unparsed};
  for (const clones::Adversary* round : rounds) {
    for (const clones::TrainingOptions& options : trainings) {
      outcome.detectors.push_back(clones::train_detector(split, encoder, options, round));
    }
  }
  print_result(reports::render_clone_training(outcome, arguments.format));
  return ExitStatus::done;
}

Option positive_option(std::string name, std::string help, int& target) {
  return {.names = std::move(name),
          .value = "N",
          .help = std::move(help),
          .target = &target,
          .minimum = 1};
}

}  // namespace

Command clones_train_command() {
  const auto arguments = std::make_shared<TrainArguments>();
  return {
      .name = "train",
      .summary = "Train learned clone detectors on solutions to programming problems",
      .example = "impex clones train solutions --detector astnn --adversarial",
      .options = joined(
          {arguments->corpus.command_options(),
           {{"--detector", "NAME", "Train only this one", &arguments->detectors,
             clones::architecture_names()},
            models_option(arguments->models),
            {"--fresh", "", "First delete the models and checkpoints of these trainings",
             &arguments->fresh},
            {"--split",
             "UNIT",
             "What is held out for validation and the test",
             &arguments->split,
             {"program", "problem"}},
            positive_option("--epochs", "Passes over the training programs", arguments->epochs),
            positive_option("--embedding", "The size of a word's vector",
                            arguments->shape.embedding),
            positive_option("--hidden", "The size of the hidden state", arguments->shape.hidden),
            positive_option("--layers", "Recurrent or convolutional layers",
                            arguments->shape.layers),
            positive_option("--length", "How many tokens or nodes of a program are read",
                            arguments->length),
            {"--learning-rate", "RATE", "Adam's step size", &arguments->learning_rate},
            {"--adversarial", "", "Then train each again, on generated variants as well",
             &arguments->adversarial},
            {"--against", "NAME",
             "The detector that drl attacks for them; the first trained unless given",
             &arguments->against}},
           arguments->agent.command_options(),
           {format_option(arguments->format)}}),
      .run = [arguments](Context&) { return run_train(*arguments); }};
}

}  // namespace impex::cli
