#include "miner/pairs/selection.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/text.h"
#include "miner/pairs/linking.h"
#include "miner/pairs/words.h"

namespace impex::miner {
namespace {

/// Libraries call these of their own accord, if a program defines them.
constexpr std::string_view k_hooks =
    "main malloc calloc realloc free swap begin end get hash_value to_json from_json PrintTo "
    "AbslStringify AbslHashValue format_as make_error_code serialize";

/// In a function's head, these decide whether it is called at all, or make code run elsewhere.
constexpr std::string_view k_words_that_reach_out =
    "template requires __attribute__ constructor destructor weak";
constexpr std::string_view k_specifiers =
    "virtual override final noexcept throw explicit static inline extern friend";

bool ran(const Trace& trace, UnitKey unit) {
  return std::ranges::binary_search(trace.parts, unit, {}, &Trace::Part::unit);
}

bool has_moved(const Program::Member& old_unit, const Program::Member& new_unit) {
  const auto first_line = [](const Span& span) { return span.begin.line; };
  return old_unit.outline != new_unit.outline &&
         (text_of(old_unit) != text_of(new_unit) ||
          !std::ranges::equal(old_unit.unit->spans, new_unit.unit->spans, {}, first_line,
                              first_line));
}

std::string_view head_of(const Program::Member& function) {
  return text_of(function).substr(0, text_of(function).find('{'));
}

bool has_head_that_reaches_out(const Program::Member& function) {
  return std::ranges::any_of(identifiers_in(head_of(function)), [](std::string_view word) {
    return mentions_word(k_words_that_reach_out, word);
  });
}

/// Its specifiers and macros, and a mark for each default argument.
std::string traits_of_head(const Program::Member& function) {
  std::string traits(std::ranges::count(head_of(function), '='), '=');
  for (const std::string_view word : identifiers_in(head_of(function))) {
    const bool is_macro = word.find_first_of("abcdefghijklmnopqrstuvwxyz") == word.npos;
    if (is_macro || mentions_word(k_specifiers, word)) {
      traits.append(" ").append(word);
    }
  }
  return traits;
}

/// As for another return type, name of a parameter or initialiser of a member.
bool new_head_concerns_callers_only(const Program::Member& was, const Program::Member& is) {
  return was.unit->spans.size() == 1 && is.unit->spans.size() == 1 &&
         !has_head_that_reaches_out(was) && !has_head_that_reaches_out(is) &&
         traits_of_head(was) == traits_of_head(is);
}

/// Only a function that nothing else could stand in for, and that runs only when it is called.
bool is_self_contained(const Program::Member& member, const Sources& other_side) {
  const Unit& unit = *member.unit;
  const bool is_macro_call = head_of(member).starts_with(unit.identifier);
  return !unit.is_declarations() && !unit.acts_at_compile_time && unit.class_name.empty() &&
         !unit.identifier.starts_with("operator") && !is_macro_call &&
         head_of(member).find("structor") == std::string_view::npos &&
         !mentions_word(k_hooks, unit.identifier) &&
         !mentions_word(other_side.code, unit.identifier) &&
         !mentions_word(other_side.tests, unit.identifier);
}

/// In source order, the functions that `other` has too, each with the number of directives above.
std::vector<std::pair<std::string_view, std::size_t>> order_of_functions(const std::string& file,
                                                                         const Program& program,
                                                                         const Program& other) {
  std::vector<std::pair<std::string_view, std::size_t>> order;
  std::size_t directives = 0;
  for (const auto& [span, member] : spans_in_order(program.members_of(file))) {
    const Program::Member* namesake = other.find(member->name);
    if (member->unit->is_declarations()) {
      directives += std::ranges::count_if(split_lines(text_in(*member, *span)),
                                          [](auto line) { return trim(line).starts_with('#'); });
    } else if (namesake != nullptr && namesake->unit->file == file) {
      order.emplace_back(member->name, directives);
    }
  }
  return order;
}

}  // namespace

Selection::Selection(const SourceReader& reader, const Sources& before, const Sources& after,
                     const Matching& matching, const Observation& seen_before)
    : m_reader(reader),
      m_before(before),
      m_after(after),
      m_seen(seen_before),
      m_test_edits(reader, before, after, {&seen_before}),
      m_code_reads_line_numbers(mentions(after.code, "__LINE__") ||
                                mentions(after.code, "source_location")) {
  for (const std::string& path : differing_paths(before.tree, after.tree)) {
    note_file(path);
  }
  for (const Match& match : matching.matches) {
    note_match(*before.code.find(match.old_name), *after.code.find(match.new_name));
  }
  for (const std::string& name : matching.added) {
    note_added_or_removed(*after.code.find(name), before);
  }
  for (const std::string& name : matching.removed) {
    note_added_or_removed(*before.code.find(name), after);
    note_edited(*before.code.find(name));
  }
  for (const auto& outline : after.code.files()) {
    if (m_edited_files.contains(std::string(file_name_of(outline->path)))) {
      note_order_in(outline->path);
    }
  }
}

std::string Selection::reason_to_run(const TestRuns& runs) const {
  for (const auto& [unit, name] : m_edited) {
    const UnitKey edited = unit;
    if (std::ranges::any_of(runs.traces, [&](const auto& trace) { return ran(*trace, edited); })) {
      return "it runs " + name;
    }
  }
  if (std::string edit = m_test_edits.edit_of(runs); !edit.empty()) {
    return edit;
  }
  if (!m_reason_for_all.empty()) {
    return m_reason_for_all;
  }
  for (const auto& [name, path] : m_edited_files) {
    if (std::ranges::binary_search(runs.opened, name)) {
      return "it reads " + path;
    }
  }
  if (!runs.is_measured() && !m_edited_files.empty()) {
    return "it has no trace: " + runs.problem;
  }
  if (runs.test.needs_other_tests && !m_edited_files.empty()) {
    return "it depends on other tests";
  }
  return "";
}

void Selection::note_file(const std::string& path) {
  for (const std::string& name : m_reader.names_of(m_after, path)) {
    m_edited_files[name] = valid_utf8(path);
  }
  const Role role = role_in_either(path, m_before, m_after);
  const auto old_entry = m_before.roles.find(path);
  const bool changed_role = old_entry != m_before.roles.end() && old_entry->second != role;
  const bool is_built_in = (role == Role::data || role == Role::documentation) &&
                           m_reader.may_be_built_in(m_after, path);
  // What a static program opens cannot be watched.
  const bool may_be_read_unseen =
      role == Role::data && m_reader.build_files_mention(m_after, " -static");
  if (role == Role::build || role == Role::test_build || role == Role::vendored ||
      role == Role::test_framework || changed_role || is_built_in || may_be_read_unseen) {
    select_all(valid_utf8(path) + " changed");
  } else if (may_link_other_initialisers(valid_utf8(path), m_before, m_after)) {
    select_all(valid_utf8(path) + " calls into other files, which may link other initialisers");
  }
}

/// The same tokens mean something else under another `#if` or `#define`, or after an overload.
void Selection::note_order_in(const std::string& file) {
  const auto was = order_of_functions(file, m_before.code, m_after.code);
  const auto is = order_of_functions(file, m_after.code, m_before.code);
  for (std::size_t index = 0; index < was.size(); ++index) {
    if (std::ranges::find(is, was[index]) == is.end()) {
      select_all(std::string(was[index].first) + " moved past a directive");
    } else if (index >= is.size() || was[index] != is[index]) {
      note_edited(*m_before.code.find(was[index].first));
    }
  }
}

void Selection::note_match(const Program::Member& old_unit, const Program::Member& new_unit) {
  const Unit& was = *old_unit.unit;
  const Unit& is = *new_unit.unit;
  if (old_unit.name != new_unit.name || was.file != is.file) {
    if (!is_self_contained(old_unit, m_after) || !is_self_contained(new_unit, m_before)) {
      select_all(old_unit.name + " has another name, parameter list or file");
    }
    note_edited(old_unit);
  } else if (was.tokens == is.tokens) {
    if (m_code_reads_line_numbers && has_moved(old_unit, new_unit)) {
      m_edited[unit_key(old_unit)] = old_unit.name;
    }
  } else if (is.is_declarations()) {
    select_all("macros, globals or declarations changed in " + is.file);
  } else if (was.signature != is.signature && !new_head_concerns_callers_only(old_unit, new_unit)) {
    select_all("the signature of " + new_unit.name + " changed");
  } else if (was.acts_at_compile_time || is.acts_at_compile_time) {
    select_all(new_unit.name + " can act at compile time");
  } else {
    note_edited(old_unit);
  }
}

void Selection::note_added_or_removed(const Program::Member& unit, const Sources& other_side) {
  if (!is_self_contained(unit, other_side)) {
    select_all(unit.name + (&other_side == &m_before ? " was added" : " was removed"));
  }
}

void Selection::note_edited(const Program::Member& old_unit) {
  m_edited[unit_key(old_unit)] = old_unit.name;
  if (m_reason_for_all.empty() && may_run_unseen(old_unit)) {
    select_all(old_unit.name + " may run where it leaves no trace");
  }
}

/// In a generator that the build runs, or in a system header, which gets no counters.
bool Selection::may_run_unseen(const Program::Member& old_unit) {
  if (!m_generators) {
    m_generators = find_generators(m_reader, m_before);
  }
  if (m_generators->functions.contains(old_unit.unit->identifier)) {
    return true;
  }
  const auto build_says = [&](std::string_view word) {
    return m_reader.build_files_mention(m_after, word);
  };
  const std::string& file = old_unit.unit->file;
  const bool is_in_system_header =
      is_header_path(file) &&
      (mentions(m_before.code, "system_header") || build_says("isystem") || build_says(" SYSTEM") ||
       build_says("(SYSTEM") || build_says("is_system"));
  return (is_in_system_header || m_generators->build_has_any) && !ran_anything_in(file);
}

bool Selection::ran_anything_in(const std::string& file) const {
  return std::ranges::any_of(m_before.code.members_of(file), [&](const Program::Member& member) {
    const UnitKey unit = unit_key(member);
    return std::ranges::any_of(m_seen, [&](const auto& test) {
      return test.second.is_measured() && ran(*test.second.traces.front(), unit);
    });
  });
}

void Selection::select_all(std::string reason) {
  if (m_reason_for_all.empty()) {
    m_reason_for_all = std::move(reason);
  }
}

}  // namespace impex::miner
