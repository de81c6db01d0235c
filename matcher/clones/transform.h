#pragma once

#include <string>
#include <vector>

#include "core/clones.h"
#include "matcher/clones/encoder.h"
#include "matcher/clones/search.h"

namespace impex::clones {

struct TransformOptions {
  OperatorSet operators = OperatorSet::all();
  SiteOptions sites;  ///< Its seed also drives the search.
  std::vector<std::string> flags;
  int jobs = 1;
};

/// One variant, which has been checked to compile. Throws a ParseError if the file does not.
CloneVariant transform_file(const SourceFile& file, const Search& search,
                            const TransformOptions& options);

/// Copies a folder to `output`, which must be new or empty, with a variant in place of each C or
/// C++ file. One that does not parse is copied as it is, with Clang's diagnostic on stderr.
TransformedFolder transform_folder(const fs::path& folder, const fs::path& output,
                                   const Search& search, const TransformOptions& options);

}  // namespace impex::clones
