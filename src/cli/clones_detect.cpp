#include <array>
#include <memory>

#include "cli/clones.h"
#include "cli/clones_shared.h"
#include "core/interrupt.h"
#include "reports/clones.h"

namespace impex::cli {
namespace {

struct DetectArguments {
  std::string first;
  std::string second;
  DetectorChoice choice;
  std::string models{k_models_folder};
  std::vector<std::string> flags;
  reports::Format format = reports::Format::text;
};

ExitStatus run_detect(const DetectArguments& arguments) {
  catch_interrupts();
  clones::Encoder encoder(arguments.flags);
  const auto detector = DetectorShelf(arguments.models, encoder, 1).open(arguments.choice);
  const clones::SourceFile first = clones::load_source(arguments.first);
  const clones::SourceFile second = clones::load_source(arguments.second);
  const std::array pairs{clones::FilePair{&first, &second}};
  print_result(reports::render_clone_verdict(detector->compare(pairs, 1).front(), detector->name(),
                                             arguments.format));
  return ExitStatus::done;
}

}  // namespace

Command clones_detect_command() {
  const auto arguments = std::make_shared<DetectArguments>();
  return {
      .name = "detect",
      .summary = "Say whether two files are clones",
      .example = "impex clones detect sort.c variant.c",
      .options = joined(
          {{{.names = "A",
             .help = "A C or C++ file",
             .target = &arguments->first,
             .required = true},
            {.names = "B", .help = "Another", .target = &arguments->second, .required = true},
            {"--detector", "NAME", "default, sim, cpd, jscpd, or a trained one such as astnn",
             &arguments->choice.name},
            {"--command", "CMD", "Your own detector: gets two files, prints a score from 0 to 1",
             &arguments->choice.command},
            models_option(arguments->models)},
           compiler_flag_options(arguments->flags),
           {format_option(arguments->format, false)}}),
      .run = [arguments](Context&) { return run_detect(*arguments); }};
}

}  // namespace impex::cli
