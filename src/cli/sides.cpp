#include "cli/sides.h"

#include <fmt/format.h>

namespace impex::cli {

Sides resolve_sides(miner::Repository& repository, const std::string& base,
                    const std::string& head) {
  if (const std::size_t dots = base.find(".."); dots != std::string::npos && head.empty()) {
    const std::string last = base.substr(dots + 2);
    if (last.starts_with('.')) {
      throw UsageError(
          fmt::format("'{}' is not a range of two revisions", base),
          "Write A..B, with `$(git merge-base A B)` as A to see a branch's own change.");
    }
    return resolve_sides(repository, base.substr(0, dots), last.empty() ? "HEAD" : last);
  }
  Sides sides;
  sides.base_commit = repository.resolve(base.empty() ? "HEAD" : base);
  sides.base = repository.tree(sides.base_commit);
  if (!head.empty()) {
    sides.head_commit = repository.resolve(head);
    sides.head = repository.tree(sides.head_commit);
    return sides;
  }
  if (const std::string operation = repository.operation_in_progress(); !operation.empty()) {
    throw Error(
        fmt::format("a {} is in progress", operation),
        fmt::format("Finish it or run `git {} --abort`, or name two revisions.", operation));
  }
  sides.head = repository.work_tree();
  return sides;
}

}  // namespace impex::cli
