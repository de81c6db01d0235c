// The six comparisons of two scalars or strings, and the lexical ones of two sequences.

#include "miner/invariants/kinds/relations.h"

namespace impex::invariants {
namespace {

bool have_one_shape(std::span<const Type> types) {
  return types[0].is_sequence == types[1].is_sequence;
}

/// Whether the declared ranges of two scalars leave no room for `first > second`.
bool is_order_promised(const Evidence& evidence, bool is_strict) {
  const auto& highest = evidence[0].variable->promises.maximum;
  const auto& lowest = evidence[1].variable->promises.minimum;
  return highest && lowest && (is_strict ? *highest < *lowest : *highest <= *lowest);
}

class Equal : public Kind {
 public:
  Traits traits() const override {
    return {.name = "equal",
            .arity = 2,
            .is_symmetric = true,
            .implies = {"at-most", "pairwise-at-most"}};
  }
  bool applies_to(std::span<const Type> types) const override { return have_one_shape(types); }
  bool check(const Operands& operands, Hull& /*hull*/) const override {
    return operands[0] == operands[1];
  }
  std::optional<std::string> describe(const Evidence& evidence) const override {
    const Promises& first = evidence[0].variable->promises;
    const Promises& second = evidence[1].variable->promises;
    if (first.minimum && first.minimum == first.maximum && first == second) {
      return std::nullopt;
    }
    return infix<IsEqual>(evidence);
  }
};

class NotEqual : public Kind {
 public:
  Traits traits() const override { return {.name = "not-equal", .arity = 2, .is_symmetric = true}; }
  bool applies_to(std::span<const Type> types) const override {
    return !types[0].is_sequence && !types[1].is_sequence && types[0].scalar != Scalar::pointer;
  }
  bool check(const Operands& operands, Hull& /*hull*/) const override {
    return operands[0] != operands[1];
  }
  std::optional<std::string> describe(const Evidence& evidence) const override {
    if (!is_beyond_chance(0.5, evidence.samples)) {
      return std::nullopt;
    }
    return evidence[0].name + " != " + evidence[1].name;
  }
};

template <typename Relation>
class Ordered : public Kind {
 public:
  Traits traits() const override {
    Traits traits = traits_of<Relation>("", 2);
    if (k_is_strict) {
      traits.implies.emplace_back("not-equal");
    }
    return traits;
  }
  bool applies_to(std::span<const Type> types) const override {
    return have_one_shape(types) && (types[0].is_numeric() || types[0].scalar == Scalar::string);
  }
  bool check(const Operands& operands, Hull& /*hull*/) const override {
    return Relation::holds(compare(operands[0], operands[1]));
  }
  std::optional<std::string> describe(const Evidence& evidence) const override {
    const bool is_lexical = evidence[0].type().is_sequence;
    if (!is_beyond_chance(is_lexical ? 0.9 : 0.5, evidence.samples) || has_not_a_number(evidence) ||
        is_order_promised(evidence, k_is_strict)) {
      return std::nullopt;
    }
    return infix<Relation>(evidence) + (is_lexical ? " (lexically)" : "");
  }

 private:
  static constexpr bool k_is_strict = std::is_same_v<Relation, IsLess>;
};

}  // namespace

Kinds comparison_kinds() {
  return make_kinds<Equal, NotEqual, Ordered<IsLess>, Ordered<IsAtMost>>();
}

}  // namespace impex::invariants
