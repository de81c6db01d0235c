#include <unordered_map>
#include <unordered_set>

#include "matcher/matcher.h"

namespace impex::matcher {

Matching match(const Program& before, const Program& after) {
  Matching matching;
  std::unordered_set<const Program::Member*> taken;
  std::unordered_multimap<Digest, const Program::Member*> lost;
  for (const Program::Member& old : before.members()) {
    if (const Program::Member* same = after.find(old.name)) {
      const bool equal = same->unit->tokens == old.unit->tokens;
      matching.matches.push_back(
          {old.name, same->name, equal ? MatchKind::same : MatchKind::modified, "same name"});
      taken.insert(same);
    } else {
      lost.emplace(old.unit->tokens, &old);
    }
  }
  for (const Program::Member& member : after.members()) {
    if (taken.contains(&member)) {
      continue;
    }
    if (const auto old = lost.find(member.unit->tokens); old != lost.end()) {
      matching.matches.push_back(
          {old->second->name, member.name, MatchKind::refactored, "same tokens"});
      lost.erase(old);
    } else {
      matching.added.push_back(member.name);
    }
  }
  for (const auto& [digest, old] : lost) {
    matching.removed.push_back(old->name);
  }
  return matching;
}

SourceAnalysis source_analysis() {
  return {.outline = outline, .match = [](const Program& before, const Program& after) {
            return match(before, after);
          }};
}

}  // namespace impex::matcher
