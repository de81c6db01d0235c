#include "miner/invariants/redundancy.h"

#include <algorithm>

namespace impex::invariants {
namespace {

using Role = Variable::Role;

/// The leader that is always one less than this one, if that is a size.
VariableId last_index_for(const Survey& survey, VariableId leader) {
  for (const VariableId id : survey.members(leader)) {
    if (survey.variable(id).role == Role::size) {
      return survey.leader(id + 1);
    }
  }
  return k_no_variable;
}

VariableId size_for(const Survey& survey, VariableId id) {
  return survey.variable(id).role == Role::last_index ? survey.leader(id - 1) : k_no_variable;
}

bool holds_if_known(const Survey& survey, std::string_view kind, VariableId a, VariableId b) {
  return a != k_no_variable && b != k_no_variable && survey.holds(kind, Tuple::of(a, b));
}

/// Of `i < size` and `i <= size-1`, and of `i > size-1` and `i >= size`, only the second is
/// printed.
bool is_said_of_neighbour(const Survey& survey, std::string_view kind, VariableId a, VariableId b) {
  if (kind == "elements-less" || kind == "elements-at-most") {
    return holds_if_known(survey, "elements-at-most", a, last_index_for(survey, b));
  }
  if (kind == "elements-greater" || kind == "elements-at-least") {
    return holds_if_known(survey, "elements-at-least", a, size_for(survey, b));
  }
  const auto is_below = [&](VariableId low, VariableId high) {
    const VariableId size = size_for(survey, low);
    return size != k_no_variable
               ? holds_if_known(survey, "at-most", size, high)
               : holds_if_known(survey, "at-most", low, last_index_for(survey, high));
  };
  if (kind == "less" || kind == "at-most") {
    return is_below(a, b);
  }
  return kind == "not-equal" && (is_below(a, b) || is_below(b, a));
}

bool is_own_element(const Survey& survey, VariableId sequence, VariableId leader) {
  return std::ranges::any_of(survey.members(leader), [&](VariableId id) {
    return survey.variable(id).role == Role::element && survey.variable(id).sequence == sequence;
  });
}

bool is_said_of_all_elements(const Survey& survey, std::string_view kind, VariableId element) {
  const VariableId sequence = survey.variable(element).sequence;
  const Tally& one = survey.profile(element).scalars;
  const Tally& all = survey.profile(sequence).scalars;
  if (kind == "lower-bound") {
    return one.minimum() == all.minimum();
  }
  if (kind == "upper-bound") {
    return one.maximum() == all.maximum();
  }
  if (kind == "one-of") {
    return one.distinct.values().size() == all.distinct.values().size();
  }
  return survey.holds(kind, Tuple::of(sequence));
}

}  // namespace

bool needs_no_relating(const Survey& survey, const Tuple& tuple) {
  const auto distinct = [&](VariableId id) {
    return survey.profile(id).distinct(survey.variable(id).type).values().size();
  };
  if (tuple.size != 2) {
    return false;
  }
  const VariableId a = tuple.ids[0];
  const VariableId b = tuple.ids[1];
  const bool are_listed = distinct(a) * distinct(b) <= ValueSet::k_most_listed &&
                          survey.variable(a).type.scalar != Scalar::pointer;
  const bool repeat_sizes =
      size_for(survey, a) != k_no_variable && size_for(survey, b) != k_no_variable;
  return are_listed || repeat_sizes || last_index_for(survey, a) == b ||
         last_index_for(survey, b) == a;
}

bool is_redundant(const Survey& survey, std::string_view kind, const Tuple& tuple) {
  const VariableId first = tuple.ids[0];
  if (tuple.size == 1) {
    return survey.variable(first).role == Role::element &&
           is_said_of_all_elements(survey, kind, first);
  }
  if (kind == "member") {
    return is_own_element(survey, first, tuple.ids[1]);
  }
  return tuple.size == 2 && is_said_of_neighbour(survey, kind, first, tuple.ids[1]);
}

}  // namespace impex::invariants
