#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace impex::syntax {

enum class Language { c, cxx };

/// What the suffix says. Empty for `.h` and for files that are neither C nor C++.
std::optional<Language> language_of(const std::filesystem::path& file);

/// The start of a command line for the Clang that the parser belongs to, up to `-x c` or `-x c++`.
/// What parses with given flags also compiles with them after these words.
std::vector<std::string> compiler_command(Language language);

}  // namespace impex::syntax
