#include "miner/pairs/generators.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/text.h"
#include "miner/pairs/words.h"

namespace impex::miner {
namespace {

/// The text up to the parenthesis that closes the first.
std::string_view call_at_start_of(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += text[at] == '(' ? 1 : 0;
    if (text[at] == ')' && --depth == 0) {
      return text.substr(0, at);
    }
  }
  return text;
}

/// Of CMake, Meson and make. A recipe that runs a program for its exit status alone
/// is a test, and no generator.
std::string generating_steps(const std::string& text) {
  std::string steps;
  for (const std::string_view name : {"add_custom_command", "custom_target", "generator("}) {
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
      const std::string_view call = call_at_start_of(std::string_view(text).substr(at));
      // Unlike Meson's, CMake's custom targets are mostly chores such as `check` and `format`.
      const bool is_chore = std::string_view(text).substr(0, at).ends_with("add_") &&
                            !mentions_word(call, ">") && !mentions_word(call, "all") &&
                            !mentions_word(call, "byproducts");
      steps.append(is_chore ? "" : call).append("\n");
    }
  }
  std::string_view rule;
  for (const std::string_view line : split_lines(text)) {
    const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
    if (!line.starts_with('\t')) {
      rule = line;
    } else if (has("./") && (has(">") || has("$@") || rule.find('.') < rule.find(':'))) {
      steps.append(rule).append(line).append("\n");
    }
  }
  return steps;
}

std::string stem_of_source(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return to_lower(name.substr(0, name.rfind('.')));
}

/// The steps know a program by the name of its source, or by that of the target that lists it.
bool is_named_in(std::string_view steps, const std::string& source, std::string_view build_files) {
  const std::string name = to_lower(file_name_of(source));
  constexpr std::string_view k_opening = "add_executable(";
  for (std::size_t at = build_files.find(k_opening); at != std::string_view::npos;
       at = build_files.find(k_opening, at + 1)) {
    const std::string_view call = call_at_start_of(build_files.substr(at));
    const std::string_view arguments = trim(call.substr(k_opening.size()));
    const std::string_view target = arguments.substr(0, arguments.find_first_of(" \t\n"));
    if (mentions_word(call, name) && mentions_word(steps, target)) {
      return true;
    }
  }
  return mentions_word(steps, stem_of_source(source));
}

std::set<std::string> reachable_from(std::vector<const Unit*> pending, const Program& code) {
  // A constructor or destructor is called by the name of its class.
  std::multimap<std::string_view, const Unit*> by_identifier;
  for (const Program::Member& member : code.members()) {
    const std::string_view identifier = member.unit->identifier;
    by_identifier.emplace(identifier.substr(identifier.starts_with('~') ? 1 : 0), member.unit);
  }
  std::set<std::string> reached;
  while (!pending.empty()) {
    const Unit& unit = *pending.back();
    pending.pop_back();
    reached.insert(unit.identifier);
    for (const std::string& callee : unit.calls) {
      const auto [first, last] = by_identifier.equal_range(callee);
      std::for_each(first, last, [&](const auto& entry) { pending.push_back(entry.second); });
      by_identifier.erase(first, last);
    }
  }
  return reached;
}

}  // namespace

Generators find_generators(const SourceReader& reader, const Sources& sources) {
  std::string build_files;
  for (const auto& [path, role] : sources.roles) {
    if (role == Role::build || role == Role::test_build) {
      build_files += to_lower(reader.text_of(sources, path)) + '\n';
    }
  }
  const std::string steps = generating_steps(build_files);
  std::vector<const Unit*> roots;
  for (const Program::Member& main : sources.code.members()) {
    if (main.unit->identifier == "main" && is_named_in(steps, main.unit->file, build_files)) {
      for (const Program::Member& member : sources.code.members_of(main.unit->file)) {
        roots.push_back(member.unit);
      }
    }
  }
  return {.build_has_any = !trim(steps).empty(), .functions = reachable_from(roots, sources.code)};
}

}  // namespace impex::miner
