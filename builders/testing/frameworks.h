#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace impex::builders {

/// How to talk to the programs of one test framework.
struct Framework {
  using Arguments = std::vector<std::string>;

  std::string_view name;
  /// A program uses the framework if it holds one of these.
  std::vector<std::string_view> marks;
  Arguments list_arguments;
  std::vector<std::string> (*parse_list)(std::string_view output);
  /// Takes the arguments that choose cases out of a command, and returns them.
  Arguments (*take_filters)(Arguments& command);
  /// Arguments that choose this case alone.
  Arguments (*select)(const std::string& case_name);
  /// Printed when a filter matches nothing, which the exit status does not show.
  std::string_view nothing_ran;
  std::string_view skipped;  ///< Printed when the case skipped itself; may be empty.
};

/// Null if the program uses none that we know.
const Framework* framework_of(std::string_view program_bytes);
const Framework* framework_named(std::string_view name);

bool is_fuzzer(std::string_view program_bytes);

}  // namespace impex::builders
