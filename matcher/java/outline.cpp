#include "matcher/java/outline.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/support/encoding.h"
#include "matcher/java/file_header.h"
#include "matcher/rules/qualified_names.h"

namespace impex::matcher::java {
namespace {

class Splitter {
 public:
  Splitter(FileOutline& file, const Syntax& syntax)
      : m_file(file), m_syntax(syntax), m_package(header_in(syntax.tokens).package) {}

  void split() {
    for (std::string_view package = m_package; !package.empty();
         package = without_last_component(package, ".")) {
      m_file.namespaces.emplace_back(package);
    }
    std::vector<const Node*> classes = m_syntax.root().children();
    // In a compact source file, even the classes are members of one that has no declaration.
    const bool is_compact = std::ranges::any_of(classes, [](const Node* node) {
      return node->kind == Node::Kind::method || node->kind == Node::Kind::variable;
    });
    std::erase_if(classes,
                  [&](const Node* node) { return is_compact || node->kind != Node::Kind::class_; });
    if (classes.empty()) {
      add_whole_file();
    }
    // The package and the imports go with the first class, and stray semicolons with a neighbour.
    for (std::size_t index = 0; index < classes.size(); ++index) {
      add_class(*classes[index], m_package,
                {index == 0 ? 0 : classes[index]->begin,
                 index + 1 < classes.size() ? classes[index + 1]->begin : m_syntax.root().end});
    }
  }

 private:
  std::string name_of(const Node& node) const {
    return valid_utf8(m_syntax.text_at(m_syntax.name_of(node)));
  }

  Digest digest_of_tokens(TokenRange range, Digest digest = 0) const {
    for (std::uint32_t index = range.begin; index < range.end; ++index) {
      digest = digest_of(m_syntax.tokens[index].text, digest);
    }
    return digest;
  }

  /// As written, but without modifiers, annotations and the name, and with one way to space it.
  std::string type_of(const Node& declaration) const {
    const Node* type = declaration.child(Node::Role::type);
    if (type == nullptr) {
      return {};
    }
    const std::uint32_t name = m_syntax.name_of(declaration);
    std::string text;
    bool follows_word = false;
    for (std::uint32_t index = type->begin; index < type->end; ++index) {
      const Token& token = m_syntax.tokens[index];
      if (token.text == "@" || token.text == "(") {
        index = last_token_of_aside(index);
      } else if (index != name) {
        const bool is_word = token.kind != Token::Kind::punctuation || token.text == "?";
        text += (is_word && follows_word ? " " : "") + (token.text == "," ? ", " : token.text);
        follows_word = is_word;
      }
    }
    return valid_utf8(text);
  }

  /// Of an annotation, or of the parameters in `int f()[]`.
  std::uint32_t last_token_of_aside(std::uint32_t index) const {
    if (m_syntax.text_at(index) == "@") {
      for (++index; m_syntax.text_at(index + 1) == ".";) {
        index += 2;
      }
      index += m_syntax.text_at(index + 1) == "(" ? 1 : 0;
    }
    for (int depth = m_syntax.text_at(index) == "(" ? 1 : 0; depth > 0;) {
      const std::string_view text = m_syntax.text_at(++index);
      depth += (text == "(" ? 1 : 0) - (text == ")" ? 1 : 0);
    }
    return index;
  }

  /// Notes what a method, a field or an initialiser calls, and the bodies in it.
  void add_contents(const Node& member, Unit& unit) const {
    std::set<std::string> calls(unit.calls.begin(), unit.calls.end());
    for (const Node& node : member.descendants()) {
      const Node* body = node.child(Node::Role::body);
      if (body != nullptr && (node.kind == Node::Kind::lambda || node.kind == Node::Kind::method)) {
        unit.nested_bodies.push_back(m_syntax.span_of(*body));
      }
      const Node* type =
          node.kind == Node::Kind::new_object ? node.child(Node::Role::type) : nullptr;
      if (type != nullptr) {
        const bool is_generic = type->kind == Node::Kind::generic_type && type->size > 1;
        calls.emplace(m_syntax.text_at((is_generic ? type + 1 : type)->end - 1));
      } else if (node.role == Node::Role::callee && m_syntax.tokens[node.end - 1].is_identifier()) {
        calls.emplace(m_syntax.text_at(node.end - 1));
      }
    }
    for (std::uint32_t index = member.begin + 1; index + 1 < member.end; ++index) {
      if (m_syntax.text_at(index) == "::") {
        calls.emplace(
            m_syntax.text_at(m_syntax.text_at(index + 1) == "new" ? index - 1 : index + 1));
      }
    }
    unit.calls.assign(calls.begin(), calls.end());
    std::ranges::sort(unit.nested_bodies, {}, &Span::begin_offset);
  }

  Unit unit_of_class(const std::string& class_name, std::string identifier) const {
    return {.name = join_scope(class_name, identifier, "."),
            .identifier = std::move(identifier),
            .class_name = class_name,
            .namespace_name = m_package,
            .file = m_file.path};
  }

  void add(Unit unit) {
    if (const int number = ++m_namesakes[unit.name]; number > 1) {
      unit.name += fmt::format(" #{}", number);
    }
    m_file.units.push_back(std::move(unit));
  }

  void add_whole_file() {
    const TokenRange all{0, static_cast<std::uint32_t>(m_syntax.tokens.size())};
    if (all.end > 0 || !m_file.problem.empty()) {
      add({.name = join_scope(m_file.path, k_declarations),
           .identifier = std::string(k_declarations),
           .namespace_name = m_package,
           .file = m_file.path,
           .spans = {all.end > 0 ? m_syntax.span_of(all) : Span{{1, 1}, {1, 1}}},
           .tokens = all.end > 0 ? digest_of_tokens(all) : digest_of(m_file.text)});
    }
  }

  /// The compact constructor of a record has the components, which stand before the record's body.
  std::vector<std::string> parameter_types_of(const Node& method, const Node& owner) const {
    const bool is_compact = m_syntax.text_at(m_syntax.name_of(method) + 1) == "{";
    std::vector<std::string> types;
    for (const Node* node : (is_compact ? owner : method).children()) {
      const bool is_component = node->kind == Node::Kind::variable && node->begin > 0 &&
                                m_syntax.tokens[node->begin - 1].is_any({"(", ","});
      if (is_compact ? is_component : node->role == Node::Role::parameter) {
        types.push_back(type_of(*node));
      }
    }
    return types;
  }

  void add_method(const Node& method, const Node& owner, const std::string& class_name) {
    Unit unit = unit_of_class(class_name, name_of(method));
    unit.return_type = type_of(method);
    unit.parameter_types = parameter_types_of(method, owner);
    unit.name += fmt::format("({})", fmt::join(unit.parameter_types, ", "));
    unit.spans = {m_syntax.span_of(method)};
    unit.tokens = digest_of_tokens(method);
    unit.signature = digest_of_tokens({method.begin, method.child(Node::Role::body)->begin});
    add_contents(method, unit);
    add(std::move(unit));
  }

  void add_class(const Node& node, const std::string& outer, TokenRange rest) {
    const std::string class_name = join_scope(outer, name_of(node), ".");
    Unit declarations = unit_of_class(class_name, std::string(k_declarations));
    const auto take_up_to = [&](std::uint32_t end) {
      if (rest.begin < end) {
        declarations.spans.push_back(m_syntax.span_of({rest.begin, end}));
        declarations.tokens = digest_of_tokens({rest.begin, end}, declarations.tokens);
      }
    };
    const std::vector<const Node*> members = node.children();
    for (const Node* member : members) {
      if (stands_apart(*member)) {
        take_up_to(member->begin);
        rest.begin = member->end;
        continue;
      }
      add_contents(*member, declarations);
      if (member->kind == Node::Kind::variable || member->kind == Node::Kind::method) {
        m_file.symbols.push_back({.name = name_of(*member), .class_name = class_name});
      }
    }
    take_up_to(rest.end);
    add(std::move(declarations));
    for (const Node* member : members) {
      if (member->kind == Node::Kind::class_) {
        add_class(*member, class_name, *member);
      } else if (stands_apart(*member)) {
        add_method(*member, node, class_name);
      }
    }
  }

  FileOutline& m_file;
  const Syntax& m_syntax;
  std::string m_package;
  std::map<std::string, int> m_namesakes;
};

}  // namespace

bool stands_apart(const Node& member) {
  return member.kind == Node::Kind::class_ ||
         (member.kind == Node::Kind::method && member.child(Node::Role::body) != nullptr);
}

FileOutline outline(std::string path, std::string text, const Syntax& syntax) {
  FileOutline file{
      .path = std::move(path), .text = std::move(text), .problem = syntax.tree->problem};
  Splitter(file, syntax).split();
  return file;
}

}  // namespace impex::matcher::java
