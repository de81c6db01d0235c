#include "cli/command.h"

#include <algorithm>
#include <cstdio>
#include <tuple>

#include "core/error.h"

namespace impex::cli {
namespace {

std::vector<Command (*)()>& registered_commands() {
  static std::vector<Command (*)()> descriptions;
  return descriptions;
}

Option level_option_calling(std::function<void(const std::string&)> set, std::string help) {
  Option option{"--level", "LEVEL", std::move(help), std::move(set)};
  for (const Level level : k_levels) {
    option.choices.emplace_back(name_of(level));
  }
  return option;
}

}  // namespace

Registration::Registration(Command (*describe)()) { registered_commands().push_back(describe); }

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto describe : registered_commands()) {
    commands.push_back(describe());
  }
  std::ranges::sort(commands, {}, [](const Command& c) { return std::tie(c.group, c.name); });
  return commands;
}

std::vector<Option> global_options(GlobalOptions& options) {
  return {
      {"-C", "DIR", "Work as if started in DIR", &options.directory},
      {"--db", "FILE", "The database (default: impex/impex.db in the git directory)",
       &options.database},
      {"--config", "FILE", "The settings (default: impex.toml in the repository)", &options.config},
  };
}

Option format_option(reports::Format& format, bool has_tables) {
  static const std::vector<std::string> k_names = {"text", "json", "csv", "markdown"};
  const auto set = [&format](const std::string& name) {
    format = static_cast<reports::Format>(std::ranges::find(k_names, name) - k_names.begin());
  };
  return {"--format", "FORMAT", "How to print the result (default: text)", set,
          std::vector(k_names.begin(), k_names.begin() + (has_tables ? 4 : 2))};
}

Option level_option(Level& level) {
  return level_option_calling([&level](const std::string& name) { level = *level_named(name); },
                              "The size of a unit (default: method)");
}

Option level_option(std::optional<Level>& level) {
  return level_option_calling([&level](const std::string& name) { level = level_named(name); },
                              "The size of a unit (default: all)");
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_errno("write the result");
  }
}

}  // namespace impex::cli
