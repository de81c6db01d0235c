#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/history.h"
#include "reports/document.h"

// Commands describe themselves in these records. The parser, the help, the reference and the
// completions are all made from them, and CLI11's heavy header is compiled only once.

namespace impex::cli {

class Context;

enum class ExitStatus { done = 0, failed = 1, bad_usage = 2, found = 3 };

struct Option {
  using Target = std::variant<bool*, int*, double*, std::string*, std::optional<int>*,
                              std::optional<double>*, std::optional<std::string>*,
                              std::vector<std::string>*, std::function<void(const std::string&)>>;

  std::string names;  ///< "-o,--output"; without dashes, a positional argument such as "REV".
  std::string value;  ///< What the help calls its value: "FILE". Empty for a flag or a positional.
  std::string help;
  Target target;
  std::vector<std::string> choices;
  bool required = false;
  bool value_is_optional = false;  ///< Given alone, it sets its target to an empty string.
  double minimum = 0;              ///< For numbers.
};

/// The sections of `impex --help`, in order.
enum class Group { learn, ask, measure, compare, tools };

struct Command {
  std::string name;
  Group group = Group::tools;
  std::string summary;
  std::string example;
  std::vector<Option> options;  ///< Their targets live in whatever `run` has captured.
  std::function<ExitStatus(Context&)> run;
  std::vector<Command> subcommands;
};

/// Each command's file defines one of these, so a new command touches no other file.
struct Registration {
  explicit Registration(Command (*describe)());
};

/// By group, then by name.
std::vector<Command> all_commands();

/// What every command accepts, before or after its name.
struct GlobalOptions {
  std::string directory;
  std::string database;
  std::string config;
};

std::vector<Option> global_options(GlobalOptions& options);

/// `--format` with text, json, csv and markdown, or the first two where there is no table.
Option format_option(reports::Format& format, bool has_tables = true);
Option level_option(Level& level);
Option level_option(std::optional<Level>& level);

/// Writes a result to stdout. Throws an Error if it cannot be written.
void print_result(std::string_view text);

}  // namespace impex::cli
