#include "reports/status.h"

#include <memory>

#include "cli/command.h"
#include "cli/context.h"

namespace impex::cli {
namespace {

struct StatusOptions {
  bool every_revision = false;
  reports::Format format = reports::Format::text;
};

Command status_command() {
  const auto options = std::make_shared<StatusOptions>();
  return {.name = "status",
          .group = Group::learn,
          .summary = "Show what was mined or skipped, and why",
          .example = "impex status --all",
          .options = {{"--all", "", "List every revision, as JSON and CSV always do",
                       &options->every_revision},
                      format_option(options->format)},
          .run = [options](Context& context) {
            print_result(reports::render_status(context.history(), options->format,
                                                options->every_revision));
            return ExitStatus::done;
          }};
}

const Registration k_status_registration(status_command);

}  // namespace
}  // namespace impex::cli
