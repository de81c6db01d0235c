#include "cli/reference/reference.h"

#include <map>
#include <memory>

#include "cli/command.h"

namespace impex::cli {
namespace {

void add_entries(Reference& reference, const std::string& path, const Command& command) {
  reference.entries.push_back({path, command});
  for (const Command& subcommand : command.subcommands) {
    add_entries(reference, path + " " + subcommand.name, subcommand);
  }
}

std::string write_reference(const std::string& form) {
  GlobalOptions globals;
  Reference reference;
  add_entries(reference, "impex",
              {.summary = "Tell what will run differently when C or C++ code changes",
               .options = global_options(globals),
               .subcommands = all_commands()});
  using Writer = std::string (*)(const Reference&);
  const std::map<std::string, Writer> writers = {{"markdown", &markdown_reference},
                                                 {"man", &manual_page},
                                                 {"bash", &bash_completion},
                                                 {"zsh", &zsh_completion}};
  return writers.at(form)(reference);
}

Command reference_command() {
  const auto form = std::make_shared<std::string>("markdown");
  return {.name = "reference",
          .group = Group::tools,
          .summary = "Print the command reference, the man page or a completion script",
          .example = "source <(impex reference bash)",
          .options = {{.names = "FORM",
                       .help = "What to print (default: markdown)",
                       .target = form.get(),
                       .choices = {"markdown", "man", "bash", "zsh"}}},
          .run = [form](Context&) {
            print_result(write_reference(*form));
            return ExitStatus::done;
          }};
}

const Registration k_reference_registration(reference_command);

}  // namespace
}  // namespace impex::cli
