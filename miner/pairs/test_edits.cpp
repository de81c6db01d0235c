#include "miner/pairs/test_edits.h"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/text.h"
#include "miner/lab/any_file.h"
#include "miner/pairs/words.h"

namespace impex::miner {
namespace {

std::multiset<std::string> words_of(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) { return std::string_view("\t\r\n(),[]\\\"'").find(c) != std::string::npos; },
      ' ');
  std::multiset<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) {
      words.emplace(word);
    }
  }
  return words;
}

/// The usual edit of the tests' build file lists one more test, and leaves the others as they are.
bool only_lists_more(const std::string& old_text, const std::string& new_text) {
  const std::multiset<std::string> old_words = words_of(old_text);
  const std::multiset<std::string> new_words = words_of(new_text);
  std::vector<std::string> added;
  std::ranges::set_difference(new_words, old_words, std::back_inserter(added));
  return std::ranges::includes(new_words, old_words) &&
         std::ranges::none_of(added, [](const std::string& as_written) {
           const std::string word = to_lower(as_written);
           return word.starts_with("-d") || word.find('=') != std::string::npos || word == "set" ||
                  word.ends_with("definitions") || word.ends_with("options") ||
                  word.ends_with("flags") || word.ends_with("_args:");
         });
}

/// The NAME of each `-DNAME` and `NAME=value` that only one of two build files holds.
std::vector<std::string> redefined_macros(const std::string& old_text,
                                          const std::string& new_text) {
  std::vector<std::string> differing;
  std::ranges::set_symmetric_difference(words_of(old_text), words_of(new_text),
                                        std::back_inserter(differing));
  std::vector<std::string> macros;
  for (const std::string& word : differing) {
    const std::size_t flag = word.find("-D");
    const std::string definition = flag == std::string::npos ? word : word.substr(flag + 2);
    const std::string name = definition.substr(0, definition.find('='));
    if (name != word && !name.empty()) {
      macros.push_back(name);
    }
  }
  return macros;
}

std::map<std::string, const Unit*> units_of(const Program& program, const std::string& file) {
  std::map<std::string, const Unit*> units;
  for (const Program::Member& member : program.members_of(file)) {
    units[member.unit->name] = member.unit;
  }
  return units;
}

bool defines_main(const Program& program, const std::string& file) {
  return std::ranges::any_of(program.members_of(file), [](const Program::Member& member) {
    return member.unit->identifier == "main";
  });
}

template <typename Key>
std::string first_edit_among(const std::vector<Key>& keys,
                             const std::map<Key, std::string>& edits) {
  for (const auto& [key, edit] : edits) {
    if (std::ranges::binary_search(keys, key)) {
      return edit;
    }
  }
  return "";
}

}  // namespace

TestEdits::TestEdits(const SourceReader& reader, const Sources& before, const Sources& after,
                     std::vector<const Observation*> seen)
    : m_reader(reader), m_before(before), m_after(after), m_seen(std::move(seen)) {
  for (const std::string& path : differing_paths(before.tree, after.tree)) {
    const Role role = role_in_either(path, before, after);
    if (role == Role::test) {
      note_source(valid_utf8(path));
    } else if (role == Role::test_framework) {
      m_edit_of_all = valid_utf8(path) + " changed";
    } else if (role != Role::code && role != Role::vendored) {
      note_other_file(path, role);
    }
  }
}

std::string TestEdits::edit_of(const TestRuns& runs) const {
  for (const std::shared_ptr<const Trace>& trace : runs.traces) {
    if (std::string edit = first_edit_among(trace->test_units, m_by_test_unit); !edit.empty()) {
      return edit;
    }
  }
  if (std::string edit = first_edit_among(runs.opened, m_by_opened_name); !edit.empty()) {
    return edit;
  }
  if (m_by_program.contains(runs.test.program)) {
    return m_by_program.at(runs.test.program);
  }
  if (runs.test.case_name.empty() && m_by_program_without_cases.contains(runs.test.program)) {
    return m_by_program_without_cases.at(runs.test.program);
  }
  // What its fixtures ran and opened is not in its own trace.
  if (runs.test.needs_other_tests && !m_by_test_unit.empty()) {
    return m_by_test_unit.begin()->second;
  }
  return m_edit_of_all;
}

void TestEdits::note_source(const std::string& file) {
  const std::map<std::string, const Unit*> old_units = units_of(m_before.tests, file);
  const std::map<std::string, const Unit*> new_units = units_of(m_after.tests, file);
  bool reaches_all_cases = false;
  bool lists_other_functions = false;
  const auto note_differences = [&](const auto& units, const auto& others) {
    for (const auto& [name, unit] : units) {
      const auto other = others.find(name);
      const bool is_alone = other == others.end();
      if (!is_alone && other->second->tokens == unit->tokens) {
        continue;
      }
      m_by_test_unit[test_unit_key(*unit)] = fmt::format("{} changed in {}", name, file);
      lists_other_functions = lists_other_functions || is_alone;
      // A method on one side alone may override another, such as a fixture's SetUp.
      reaches_all_cases = reaches_all_cases || unit->is_declarations() ||
                          unit->acts_at_compile_time || (is_alone && !unit->class_name.empty());
    }
  };
  note_differences(old_units, new_units);
  note_differences(new_units, old_units);
  // A program that is traced whole may run a new function without any edit, by registering it.
  if (reaches_all_cases || lists_other_functions) {
    note_whole_file(file, reaches_all_cases);
  }
}

void TestEdits::note_whole_file(const std::string& file, bool reaches_framework_cases) {
  const std::string edit = file + " changed";
  auto& by_program = reaches_framework_cases ? m_by_program : m_by_program_without_cases;
  for (const std::string& user : file_and_includers(file)) {
    const std::vector<std::string> programs = programs_running(user);
    for (const std::string& program : programs) {
      by_program[program] = edit;
    }
    // Nothing of it ran, so it could be data in any program that has no main of its own here.
    if (programs.empty() && !is_header_path(user) && !defines_main(m_before.tests, user) &&
        !defines_main(m_after.tests, user)) {
      m_edit_of_all = edit;
    }
  }
  if (is_header_path(file) && (mentions(m_after.code, fmt::format("{}\"", file_name_of(file))) ||
                               m_reader.build_files_mention(m_after, "-include"))) {
    m_edit_of_all = edit;
  }
}

void TestEdits::note_other_file(const std::string& path, Role role) {
  const std::string edit = valid_utf8(path) + " changed";
  const std::string name(file_name_of(path));
  for (const std::string& alias : m_reader.names_of(m_after, path)) {
    m_by_opened_name[alias] = edit;
  }
  m_by_opened_name[std::string(k_any_file)] = edit;
  if (m_before.tree.contains(path) != m_after.tree.contains(path)) {
    for (const std::string_view directory : split(directory_of(path), '/')) {
      m_by_opened_name[std::string(directory)] = edit;
    }
  }

  const bool shapes_test_programs =
      role == Role::test_build &&
      (path.ends_with(".in") ||
       !only_lists_more(m_reader.text_of(m_before, path), m_reader.text_of(m_after, path)));
  const auto is_for_tests_alone = [&](const std::string& macro) {
    return mentions_word(m_after.tests, macro) && !mentions_word(m_after.code, macro);
  };
  const bool redefines_test_macro =
      role == Role::build && std::ranges::any_of(redefined_macros(m_reader.text_of(m_before, path),
                                                                  m_reader.text_of(m_after, path)),
                                                 is_for_tests_alone);
  if (shapes_test_programs || redefines_test_macro ||
      (role == Role::data && !was_opened(name) && m_reader.may_be_built_in(m_after, path))) {
    m_edit_of_all = edit;
  }
}

std::vector<std::string> TestEdits::programs_running(const std::string& file) const {
  std::set<UnitKey> units;
  for (const Sources* side : {&m_before, &m_after}) {
    for (const Program::Member& member : side->tests.members_of(file)) {
      units.insert(test_unit_key(*member.unit));
    }
  }
  std::vector<std::string> programs;
  for (const Observation* observation : m_seen) {
    for (const auto& [name, runs] : *observation) {
      if (!runs.traces.empty() &&
          std::ranges::any_of(runs.traces.front()->test_units,
                              [&](UnitKey u) { return units.contains(u); })) {
        programs.push_back(runs.test.program);
      }
    }
  }
  return programs;
}

std::vector<std::string> TestEdits::file_and_includers(const std::string& file) const {
  std::vector<std::string> files = {file};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const std::string name(file_name_of(files[next]));
    for (const auto& outline : m_after.tests.files()) {
      const bool includes = outline->text.find(name + '"') != std::string::npos ||
                            outline->text.find(name + '>') != std::string::npos;
      if (includes && std::ranges::count(files, outline->path) == 0) {
        files.push_back(outline->path);
      }
    }
  }
  return files;
}

bool TestEdits::was_opened(const std::string& name) const {
  return std::ranges::any_of(m_seen, [&](const Observation* observation) {
    return std::ranges::any_of(*observation, [&](const auto& test) {
      return std::ranges::binary_search(test.second.opened, name);
    });
  });
}

}  // namespace impex::miner
