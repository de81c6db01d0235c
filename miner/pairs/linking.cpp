#include "miner/pairs/linking.h"

#include <algorithm>
#include <set>

#include "miner/lab/roles.h"

namespace impex::miner {
namespace {

std::set<std::string_view> sources_called_from(const std::string& file, const Sources& sources) {
  std::set<std::string_view> callees;
  for (const Program* program : {&sources.code, &sources.tests}) {
    for (const Program::Member& member : program->members_of(file)) {
      callees.insert(member.unit->calls.begin(), member.unit->calls.end());
    }
  }
  std::set<std::string_view> called;
  for (const Program::Member& member : sources.code.members()) {
    const Unit& unit = *member.unit;
    if (callees.contains(unit.identifier) && unit.file != file && !is_header_path(unit.file)) {
      called.insert(unit.file);
    }
  }
  return called;
}

/// In C, only an attribute makes code run that nothing calls.
bool can_have_initialisers(const Program& code) {
  return std::ranges::any_of(code.files(), [](const auto& file) {
    const auto has = [&](std::string_view text) { return file->text.find(text) != text.npos; };
    return (!is_header_path(file->path) && !file->path.ends_with(".c")) ||
           (has("structor") && (has("__attribute") || has("gnu::")));
  });
}

}  // namespace

bool may_link_other_initialisers(const std::string& file, const Sources& before,
                                 const Sources& after) {
  return sources_called_from(file, before) != sources_called_from(file, after) &&
         can_have_initialisers(after.code);
}

}  // namespace impex::miner
