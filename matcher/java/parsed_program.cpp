#include "matcher/java/parsed_program.h"

#include "matcher/rules/qualified_names.h"

namespace impex::matcher::java {

const Syntax& ParsedProgram::syntax_of(const Program::Member& member) const {
  if (!m_files.contains(member.outline)) {
    m_files.emplace(member.outline, m_parser.parse(member.outline->text));
  }
  return m_files.at(member.outline);
}

const Node& ParsedProgram::node_of(const Program::Member& member) const {
  const Syntax& syntax = syntax_of(member);
  const Unit& unit = *member.unit;
  if (unit.class_name.empty()) {
    return syntax.root();
  }
  const std::uint32_t first = syntax.range_of(unit.spans.front()).begin;
  const Node::Kind kind = unit.is_declarations() ? Node::Kind::class_ : Node::Kind::method;
  const std::span<const Node> nodes = syntax.root().descendants();
  for (const Node* node = nodes.data(); node < nodes.data() + nodes.size();) {
    if (node->kind == kind && node->begin >= first) {
      return *node;
    }
    node += node->kind == Node::Kind::class_ && node->end > first ? 1 : node->size;
  }
  return syntax.root();
}

std::vector<std::string_view> ParsedProgram::owners_of(std::string_view identifier) const {
  index();
  const auto found = m_owners.find(identifier);
  return found != m_owners.end() ? found->second : std::vector<std::string_view>();
}

bool ParsedProgram::is_scope(std::string_view name) const {
  index();
  return m_scopes.contains(name);
}

void ParsedProgram::index() const {
  if (!m_scopes.empty()) {
    return;
  }
  for (const auto& file : m_program.files()) {
    m_scopes.insert(file->namespaces.begin(), file->namespaces.end());
    for (const Symbol& symbol : file->symbols) {
      m_owners[symbol.name].emplace_back(symbol.class_name);
    }
    for (const Unit& unit : file->units) {
      if (unit.is_declarations()) {
        m_scopes.insert(last_component(unit.class_name, "."));
      } else {
        m_owners[unit.identifier].emplace_back(unit.class_name);
      }
    }
  }
}

}  // namespace impex::matcher::java
