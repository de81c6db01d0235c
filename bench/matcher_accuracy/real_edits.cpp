#include <map>
#include <utility>

#include <fmt/format.h>

#include "bench/matcher_accuracy/rewrites.h"

namespace impex::matcher {
namespace {

/// A site for each token of the body for which `change` has a replacement.
template <typename Change>
std::vector<Site> at_each_token(const Target& target, Change change) {
  std::vector<Site> sites;
  for (std::size_t index = target.body().begin; index < target.body().end; ++index) {
    if (const std::optional<Replacement> replacement = change(index, target.code()[index])) {
      sites.push_back({*replacement});
    }
  }
  return sites;
}

using Found = std::optional<Replacement>;

std::vector<Site> change_literal(const Target& target) {
  return at_each_token(target, [&](std::size_t index, const Token& token) -> Found {
    if (token.kind == TokenKind::number) {
      return target.replace({index, index + 1}, token.is("7") ? "8" : "7");
    }
    if (token.text.starts_with('"')) {
      return target.replace({index, index + 1}, fmt::format("\" {}", token.text.substr(1)));
    }
    return std::nullopt;
  });
}

std::vector<Site> change_operator(const Target& target) {
  static const std::map<std::string_view, std::string> others = {
      {"+", "-"},   {"==", "!="}, {"!=", "=="}, {"<=", "<"},  {">=", ">"},
      {"&&", "||"}, {"||", "&&"}, {"++", "--"}, {"+=", "-="}, {"-=", "+="}};
  return at_each_token(target, [&](std::size_t index, const Token& token) -> Found {
    const auto other = others.find(token.text);
    return other == others.end() ? Found() : target.replace({index, index + 1}, other->second);
  });
}

/// Of `a - b`, `a < b` and `f(a, b)`.
std::vector<Site> swap_operands(const Target& target) {
  const Code& code = target.code();
  return at_each_token(target, [&](std::size_t index, const Token& token) -> Found {
    const Token& left = code[index - 1];
    const Token& right = code[index + 1];
    if (!token.is_any({"-", "/", "<", ">", "<=", ">=", ","}) || !left.is_identifier() ||
        !(right.is_identifier() || right.is_literal()) || left.is(right.text) ||
        !code[index - 2].is_any({"(", "=", "return", "&&", "||", ";"}) ||
        !code[index + 2].is_any({")", ";", "&&", "||"})) {
      return std::nullopt;
    }
    return target.replace({index - 1, index + 2},
                          fmt::format("{} {} {}", right.text, token.text, left.text));
  });
}

/// Another function that the same body calls, or else a new one.
std::vector<Site> change_callee(const Target& target) {
  const Code& code = target.code();
  std::string_view previous = "another_function";
  return at_each_token(target, [&](std::size_t index, const Token& token) -> Found {
    if (!token.is_identifier() || !code[index + 1].is("(") || token.is(previous) ||
        !code[index - 1].is_any({";", "{", "}", "=", "(", "!", "return", ".", "->"})) {
      return std::nullopt;
    }
    return target.replace({index, index + 1}, std::string(std::exchange(previous, token.text)));
  });
}

/// An argument becomes one that was passed earlier.
std::vector<Site> change_variable(const Target& target) {
  const Code& code = target.code();
  std::string_view previous;
  return at_each_token(target, [&](std::size_t index, const Token& token) -> Found {
    if (!token.is_identifier() || !code[index - 1].is_any({"(", ","}) ||
        !code[index + 1].is_any({")", ","}) || token.is(previous)) {
      return std::nullopt;
    }
    const std::string other(std::exchange(previous, token.text));
    return other.empty() ? Found() : target.replace({index, index + 1}, other);
  });
}

std::vector<Site> delete_statement(const Target& target) {
  std::vector<Site> sites;
  for (const Statement* statement : target.statements(Statement::Kind::simple)) {
    if (target.holds(statement->tokens, "=") || target.holds(statement->tokens, "(")) {
      sites.push_back({target.replace(statement->tokens, ";")});
    }
  }
  return sites;
}

std::vector<Site> negate_condition(const Target& target) {
  std::vector<Site> sites;
  for (const Statement* branch : target.statements(Statement::Kind::if_)) {
    sites.push_back(
        {target.replace(branch->expression, "!(" + target.text_of(branch->expression) + ")")});
  }
  return sites;
}

/// The statement after an `if` moves into its last block.
std::vector<Site> move_brace(const Target& target) {
  std::vector<Site> sites;
  for (const Statement* block : target.statements(Statement::Kind::block)) {
    for (std::size_t index = 1; index < block->children.size(); ++index) {
      const Statement& branch = block->children[index - 1];
      const Range next = block->children[index].tokens;
      if (branch.kind == Statement::Kind::if_ && target.code()[next.begin - 1].is("}") &&
          next.size() > 3) {
        sites.push_back({target.replace({next.begin - 1, next.end}, target.text_of(next) + " }")});
      }
    }
  }
  return sites;
}

std::vector<Site> skip_step_by_continue(const Target& target) {
  std::vector<Site> sites;
  for (const Statement* loop : target.statements(Statement::Kind::for_)) {
    const Range body = loop->children.front().tokens;
    if (!loop->step.empty() && target.holds(body, "continue") && !target.holds(body, "for") &&
        !target.holds(body, "while")) {
      sites.push_back({target.as_while(*loop)});
    }
  }
  return sites;
}

}  // namespace

const std::vector<Rewrite>& real_edits() {
  static const std::vector<Rewrite> all = {{"change a literal", change_literal},
                                           {"change an operator", change_operator},
                                           {"swap operands", swap_operands},
                                           {"another callee", change_callee},
                                           {"another variable", change_variable},
                                           {"delete a statement", delete_statement},
                                           {"negate a condition", negate_condition},
                                           {"move a brace", move_brace},
                                           {"while with continue", skip_step_by_continue}};
  return all;
}

}  // namespace impex::matcher
