#pragma once

#include <set>
#include <string>

#include "miner/lab/sources.h"

namespace impex::miner {

/// Code that may run while the project is built, where no trace sees it, and whose output may end
/// up in any test.
struct Generators {
  bool build_has_any = false;  ///< Some step of the build makes a file with a program.
  /// Identifiers of the functions that the project's own programs in such steps can call.
  std::set<std::string> functions;
};

/// A guess from the text of the build files.
Generators find_generators(const SourceReader& reader, const Sources& sources);

}  // namespace impex::miner
