#include <array>
#include <memory>

#include "cli/clones.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "matcher/clones/detector.h"
#include "reports/clones.h"

namespace impex::cli {
namespace {

struct DetectArguments {
  std::string first;
  std::string second;
  std::optional<std::string> detector;
  std::optional<std::string> command;
  reports::Format format = reports::Format::text;
};

ExitStatus run_detect(const DetectArguments& arguments) {
  if (arguments.detector && arguments.command) {
    throw UsageError("--detector and --command each name a detector", "give only one of them");
  }
  catch_interrupts();
  const auto detector = arguments.command ? clones::command_detector(*arguments.command)
                                          : clones::detector_named(arguments.detector.value_or(
                                                std::string(clones::k_default_detector)));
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
      .options =
          {{.names = "A", .help = "A C or C++ file", .target = &arguments->first, .required = true},
           {.names = "B", .help = "Another", .target = &arguments->second, .required = true},
           {"--detector", "NAME", "default, sim, cpd or jscpd", &arguments->detector},
           {"--command", "CMD", "Your own detector: gets two files, prints a score from 0 to 1",
            &arguments->command},
           format_option(arguments->format, false)},
      .run = [arguments](Context&) { return run_detect(*arguments); }};
}

}  // namespace impex::cli
