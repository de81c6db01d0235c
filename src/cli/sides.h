#pragma once

#include <string>

#include "miner/git/repository.h"

namespace impex::cli {

/// The two trees of a change that the user named.
struct Sides {
  std::string base_commit;
  std::string head_commit;  ///< Empty for the work tree.
  miner::Tree base;
  miner::Tree head;
};

/// An empty `base` is HEAD, and an empty `head` the work tree. `base` may also be `A..B`. The work
/// tree is refused while a merge or rebase is under way.
Sides resolve_sides(miner::Repository& repository, const std::string& base,
                    const std::string& head = {});

}  // namespace impex::cli
