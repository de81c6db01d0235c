#pragma once

#include <span>
#include <string>

#include "matcher/code.h"
#include "matcher/normal/expressions.h"

namespace impex::clones {

/// Spells expressions in one way: `a < b` and never `b > a`, `x = x + 1` and never `x++`, with
/// parentheses around each inner operation and nowhere else. What it cannot read, it copies.
class PlainExpressions {
 public:
  explicit PlainExpressions(const matcher::Code& code) : m_code(code) {}

  std::string copy(matcher::Range range) const;
  std::string write(matcher::Range range) const;
  /// An expression, or a declaration with expressions in it.
  std::string write_simple(matcher::Range range) const;
  /// `selector == first || selector == second`.
  std::string write_choice(matcher::Range selector, std::span<const matcher::Range> values) const;

 private:
  std::optional<matcher::Expression> read(matcher::Range range) const;
  std::string write_operand(matcher::Range range) const;
  std::string write_operand(const matcher::Expression& expression) const;
  std::string write(const matcher::Expression& expression) const;
  std::string write_update(const matcher::Expression& update, const std::string& amount) const;

  const matcher::Code& m_code;
};

}  // namespace impex::clones
