#include "miner/pairs/selection.h"

#include <algorithm>

#include "core/encoding.h"

namespace impex::miner {
namespace {

bool ran(const Trace& trace, UnitKey unit) {
  return std::ranges::binary_search(trace.parts, unit, {}, &Trace::Part::unit);
}

std::string_view text_of(const Program::Member& member) {
  const std::vector<Span>& spans = member.unit->spans;
  if (spans.empty()) {
    return {};
  }
  return std::string_view(member.outline->text)
      .substr(spans.front().begin_offset, spans.back().end_offset - spans.front().begin_offset);
}

bool has_moved(const Program::Member& old_unit, const Program::Member& new_unit) {
  const auto first_line = [](const Span& span) { return span.begin.line; };
  return old_unit.outline != new_unit.outline &&
         (text_of(old_unit) != text_of(new_unit) ||
          !std::ranges::equal(old_unit.unit->spans, new_unit.unit->spans, {}, first_line,
                              first_line));
}

/// Only a function that nothing else could stand in for, and that runs only when it is called.
bool is_self_contained(const Program::Member& member, const Program& other_side) {
  const Unit& unit = *member.unit;
  return !unit.is_declarations() && !unit.acts_at_compile_time && unit.class_name.empty() &&
         !unit.identifier.starts_with("operator") && !mentions(other_side, unit.identifier) &&
         text_of(member).find("structor") == std::string_view::npos;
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
    note_added_or_removed(*after.code.find(name), before.code);
  }
  for (const std::string& name : matching.removed) {
    note_added_or_removed(*before.code.find(name), after.code);
    note_edited(*before.code.find(name));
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
  if (!runs.is_measured()) {
    return "it has no trace: " + runs.problem;
  }
  if (runs.test.needs_other_tests && !m_edited.empty()) {
    return "it depends on other tests";
  }
  return "";
}

void Selection::note_file(const std::string& path) {
  const Role role = role_in_either(path, m_before, m_after);
  const auto old_entry = m_before.roles.find(path);
  const bool changed_role = old_entry != m_before.roles.end() && old_entry->second != role;
  const bool is_built_in = (role == Role::data || role == Role::documentation) &&
                           m_reader.may_be_built_in(m_after, path);
  if (role == Role::build || role == Role::test_build || role == Role::vendored || changed_role ||
      is_built_in) {
    select_all(valid_utf8(path) + " changed");
  }
}

void Selection::note_match(const Program::Member& old_unit, const Program::Member& new_unit) {
  const Unit& was = *old_unit.unit;
  const Unit& is = *new_unit.unit;
  if (old_unit.name != new_unit.name || was.file != is.file) {
    select_all(old_unit.name + " was renamed or moved");
  } else if (was.tokens == is.tokens) {
    if (m_code_reads_line_numbers && has_moved(old_unit, new_unit)) {
      m_edited[unit_key(old_unit)] = old_unit.name;
    }
  } else if (is.is_declarations()) {
    select_all("declarations changed in " + is.file);
  } else if (was.signature != is.signature) {
    select_all("the signature of " + new_unit.name + " changed");
  } else if (was.acts_at_compile_time || is.acts_at_compile_time) {
    select_all(new_unit.name + " can act at compile time");
  } else {
    note_edited(old_unit);
  }
}

void Selection::note_added_or_removed(const Program::Member& unit, const Program& other_side) {
  if (!is_self_contained(unit, other_side)) {
    select_all(unit.name + " was added or removed");
  }
}

void Selection::note_edited(const Program::Member& old_unit) {
  m_edited[unit_key(old_unit)] = old_unit.name;
  const std::string& file = old_unit.unit->file;
  if (!m_reason_for_all.empty() || ran_anything_in(file)) {
    return;
  }
  // Code that no test was seen to run may have run unseen: in a generator that the build runs, or
  // in a header that counts as a system header and gets no counters.
  const auto build_says = [&](std::string_view word) {
    return m_reader.build_files_mention(m_after, word);
  };
  if (is_header_path(file) || build_says("add_custom_") || build_says("custom_target") ||
      build_says("generator(") || build_says("\t./")) {
    select_all(file + " has no trace");
  }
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
