// Linear equations, divisibility and squares: of scalars, and of two sequences pairwise.

#include <cmath>

#include <fmt/format.h>

#include "miner/invariants/kinds/relations.h"

namespace impex::invariants {
namespace {

/// Either all are scalars or all are sequences.
bool are_numbers(std::span<const Type> types) {
  return std::ranges::all_of(types, [&](Type type) {
    return type.is_numeric() && !type.is_last_index && type.is_sequence == types[0].is_sequence;
  });
}

template <typename Predicate>
bool holds_of_numbers(const Operands& operands, Predicate holds) {
  return operands.is_sequence ? holds_pairwise(operands, holds)
                              : holds(operands[0].number, operands[1].number);
}

/// Whether an operand took this many different values where all were present.
bool has_distinct(const Evidence& evidence, std::size_t operand, std::size_t count) {
  return evidence[operand].profile->samples == evidence.samples &&
         evidence[operand].tally().distinct.values().size() >= count;
}

/// Terms such as `2 * x - y + 7`. An empty name stands for the constant.
class Sum {
 public:
  explicit Sum(Scalar scalar) : m_scalar(scalar) {}

  void add(long double factor, const std::string& name) {
    if (factor == 0) {
      return;
    }
    if (m_text.empty()) {
      m_text = factor < 0 ? "-" : "";
    } else {
      m_text += factor < 0 ? " - " : " + ";
    }
    const long double size = std::abs(factor);
    const std::string digits = m_scalar == Scalar::real
                                   ? fmt::format("{:.6g}", static_cast<double>(size))
                                   : fmt::to_string(static_cast<std::uint64_t>(size));
    if (name.empty()) {
      m_text += digits;
    } else {
      m_text += digits == "1" ? name : digits + " * " + name;
    }
  }

  const std::string& text() const { return m_text; }

 private:
  Scalar m_scalar;
  std::string m_text;
};

std::string summed_to_zero(const Equation& equation, const Evidence& evidence) {
  Sum sum(evidence.scalar());
  for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
    sum.add(equation.coefficients[i], evidence[i].name);
  }
  sum.add(equation.constant, "");
  return sum.text() + " == 0";
}

/// Solved for the result, if that is an operand, and else for the first.
std::string solved(const Equation& equation, const Evidence& evidence) {
  std::size_t subject = 0;
  for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
    subject = evidence[i].name == "return" ? i : subject;
  }
  const long double own = equation.coefficients[subject];
  const long double divisor = evidence.scalar() == Scalar::real ? own : std::copysign(1.0L, own);
  Sum left(evidence.scalar());
  Sum right(evidence.scalar());
  for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
    const long double factor = equation.coefficients[i] / divisor;
    (i == subject ? left : right).add(i == subject ? factor : -factor, evidence[i].name);
  }
  right.add(-equation.constant / divisor, "");
  return left.text() + " == " + right.text();
}

template <std::size_t Arity>
class Linear : public Kind {
 public:
  Traits traits() const override {
    return {.name = Arity == 2 ? "linear" : "linear-of-three",
            .arity = Arity,
            .is_symmetric = true,
            .is_fitted = true};
  }
  bool applies_to(std::span<const Type> types) const override {
    return are_numbers(types) && (Arity == 2 || !types[0].is_sequence);
  }

  bool check(const Operands& operands, Hull& hull) const override {
    const Number third = Arity == 3 ? operands[Arity - 1].number : 0;
    return holds_of_numbers(operands, [&](Number first, Number second) {
      return hull.add({first, second, third}, Arity, operands.scalar);
    });
  }

  std::optional<std::string> describe(const Evidence& evidence) const override {
    const auto equation = evidence.hull.equation(Arity, evidence.scalar());
    if (!equation || !is_trustworthy(evidence) || is_equality(*equation)) {
      return std::nullopt;
    }
    return evidence.wording == Wording::plain ? solved(*equation, evidence)
                                              : summed_to_zero(*equation, evidence);
  }

 private:
  /// Two more different points than any equation can be made to fit, and no overflow.
  static bool is_trustworthy(const Evidence& evidence) {
    bool has_enough_points = false;
    for (std::size_t i = 0; i < Arity; ++i) {
      const double range = evidence[i].tally().range(evidence.scalar());
      if (evidence.scalar() == Scalar::real ? !std::isfinite(range)
                                            : range >= Hull::k_widest_range) {
        return false;
      }
      has_enough_points = has_enough_points || has_distinct(evidence, i, Arity + 2);
    }
    return has_enough_points;
  }

  static bool is_equality(const Equation& equation) {
    return equation.constant == 0 && equation.coefficients == std::vector<long double>{1, -1};
  }
};

/// A relation that two numbers easily have by luck, as long as the second stays near zero.
class EasilyLucky : public Kind {
 protected:
  static bool is_convincing(const Evidence& evidence) {
    const Tally& second = evidence[1].tally();
    const Number one = evidence.scalar() == Scalar::real ? from_real(1) : 1;
    return is_beyond_chance(0.5, evidence.samples) && has_distinct(evidence, 0, 2) &&
           second.count > 0 && evidence[1].profile->samples == evidence.samples &&
           (second.minimum() < -one || second.maximum() > one);
  }
};

class Divides : public EasilyLucky {
 public:
  Traits traits() const override { return {.name = "divides", .arity = 2}; }
  bool applies_to(std::span<const Type> types) const override {
    return are_numbers(types) && types[0].scalar == Scalar::integer;
  }
  bool check(const Operands& operands, Hull& /*hull*/) const override {
    return holds_of_numbers(operands, [](Number multiple, Number divisor) {
      return divisor == -1 || (divisor != 0 && multiple % divisor == 0);
    });
  }
  std::optional<std::string> describe(const Evidence& evidence) const override {
    if (!is_convincing(evidence)) {
      return std::nullopt;
    }
    return fmt::format("{} % {} == 0", evidence[0].name, evidence[1].name);
  }
};

class Square : public EasilyLucky {
 public:
  Traits traits() const override { return {.name = "square", .arity = 2}; }
  bool applies_to(std::span<const Type> types) const override { return are_numbers(types); }
  bool check(const Operands& operands, Hull& /*hull*/) const override {
    return holds_of_numbers(operands, operands.scalar == Scalar::real ? of_reals : of_integers);
  }
  std::optional<std::string> describe(const Evidence& evidence) const override {
    if (!is_convincing(evidence)) {
      return std::nullopt;
    }
    return fmt::format("{} == {}**2", evidence[0].name, evidence[1].name);
  }

 private:
  static bool of_integers(Number square, Number root) {
    Number product = 0;
    return !__builtin_mul_overflow(root, root, &product) && product == square;
  }
  static bool of_reals(Number square, Number root) {
    const double product = to_real(root) * to_real(root);
    return std::isfinite(product) && std::abs(product - to_real(square)) <= 1e-6 * product;
  }
};

}  // namespace

Kinds arithmetic_kinds() { return make_kinds<Linear<2>, Linear<3>, Divides, Square>(); }

}  // namespace impex::invariants
