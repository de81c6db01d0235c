#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matcher/simions/simions.h"
#include "matcher/syntax/parse.h"

namespace impex::simions {

/// How to compile each file of a codebase: as its database says, or else by a guess.
struct Sources {
  std::vector<syntax::ParseRequest> sources;
  std::vector<syntax::ParseRequest> headers;  ///< For those that no source includes.
  std::vector<syntax::ParseRequest> support;  ///< Not searched, but linked on demand.
};

Sources sources_of(const Codebase& codebase);

/// Lets another revision, which has not been configured, borrow this one's macros and the headers
/// that it lacks, such as generated ones.
std::vector<std::string> flags_for_revisions_of(const Codebase& codebase);

/// Those flags of a compile command that decide what its code means. Output files, plug-ins,
/// warnings and optimisation are left out.
std::vector<std::string> meaningful_flags(const std::vector<std::string>& arguments);

}  // namespace impex::simions
