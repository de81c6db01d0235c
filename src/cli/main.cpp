#include <csignal>
#include <exception>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/parser.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "core/progress.h"
#include "core/text.h"

namespace impex::cli {
namespace {

ExitStatus run_command_line(int argc, char** argv) {
  const std::vector<Command> commands = all_commands();
  GlobalOptions globals;
  const Command* command = parse_command_line(argc, argv, commands, globals);
  if (command == nullptr) {
    return ExitStatus::done;
  }
  Context context(globals);
  const ExitStatus status = command->run(context);
  context.abandon_history();
  return status;
}

int fail_with(const Error& error, ExitStatus status) {
  warn(trim(std::string(error.what()) + "\n" + error.hint()));
  return static_cast<int>(status);
}

}  // namespace
}  // namespace impex::cli

int main(int argc, char** argv) {
  using impex::cli::ExitStatus;
  // A write beyond the file size limit should fail like any other, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(impex::cli::run_command_line(argc, argv));
  } catch (const impex::Interrupted&) {
    impex::warn("interrupted");
    return 128 + SIGINT;
  } catch (const impex::UsageError& error) {
    return impex::cli::fail_with(error, ExitStatus::bad_usage);
  } catch (const impex::Error& error) {
    return impex::cli::fail_with(error, ExitStatus::failed);
  } catch (const std::exception& error) {
    impex::warn(error.what());
    return static_cast<int>(ExitStatus::failed);
  }
}
