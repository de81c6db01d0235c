#pragma once

#include "builders/sandbox.h"
#include "builders/source_copy.h"
#include "core/builder.h"

namespace impex::builders {

/// Fills `folder` with links to the compiler wrapper, under the names that builds call.
void install_shims(const fs::path& folder);

/// Mounts that put the wrapper in place of GCC, for builds that call it by its full path.
std::vector<Mount> mounts_over_gcc();

/// Of the flags and variables, and of the content of any files that they name.
Digest digest_of_instrumentation(const Instrumentation& instrumentation);

/// ccache checks the headers that a compile read, so it misses a new one that would be found first.
/// This digest changes when a header that could hide another comes or goes.
Digest digest_of_rival_headers(const FileTree& files);

}  // namespace impex::builders
