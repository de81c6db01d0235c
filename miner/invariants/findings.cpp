#include "miner/invariants/findings.h"

#include <algorithm>

#include "miner/invariants/redundancy.h"

namespace impex::invariants {
namespace {

class FindingList {
 public:
  FindingList(const Survey& survey, Wording wording) : m_survey(survey), m_wording(wording) {}

  void add_equalities() {
    const auto equal =
        static_cast<std::size_t>(std::countr_zero(Grammar::of_arity(2).named("equal")));
    for (const VariableId leader : m_survey.leaders()) {
      for (const VariableId member : std::span(m_survey.members(leader)).subspan(1)) {
        add(equal, Tuple::of(leader, member), {});
      }
    }
  }

  void add_all_over(const Tuple& tuple) {
    if (needs_no_relating(m_survey, tuple)) {
      return;
    }
    const Grammar& grammar = Grammar::of_arity(tuple.size);
    const Survivors survivors = m_survey.point().survivors(tuple);
    for_each_form(grammar.strongest(survivors.forms), [&](std::size_t form) {
      const Tuple operands = Grammar::operands_of(form, tuple);
      if (!is_redundant(m_survey, grammar.name(form), operands)) {
        add(form, operands, survivors.hull);
      }
    });
  }

  std::vector<Finding> take() { return std::move(m_findings); }

 private:
  void add(std::size_t form, const Tuple& operands, const Hull& hull) {
    Evidence evidence{.samples = m_survey.support(operands),
                      .hull = hull,
                      .is_swapped = Grammar::is_swapped(form),
                      .wording = m_wording};
    for (const VariableId id : operands) {
      evidence.operands.push_back({&m_survey.variable(id), &m_survey.profile(id), name_of(id)});
    }
    const Grammar& grammar = Grammar::of_arity(operands.size);
    auto text = evidence.samples == 0 ? std::nullopt : grammar.kind(form).describe(evidence);
    if (!text) {
      return;
    }
    Finding finding{{.text = std::move(*text), .kind = grammar.name(form)}, true};
    for (const VariableId id : operands) {
      finding.is_about_entry = finding.is_about_entry && m_survey.variable(id).is_orig;
      add_sources(id, finding.invariant.variables);
    }
    m_findings.push_back(std::move(finding));
  }

  std::string name_of(VariableId id) const {
    const Variable& variable = m_survey.variable(id);
    const bool is_parameter = variable.declaration != nullptr && variable.declaration->is_parameter;
    return m_wording == Wording::plain && is_parameter ? variable.declaration->name : variable.name;
  }

  void add_sources(VariableId id, std::vector<std::string>& names) const {
    if (id == k_no_variable) {
      return;
    }
    const Variable& variable = m_survey.variable(id);
    if (variable.role == Variable::Role::observed) {
      names.push_back(variable.name);
    }
    add_sources(variable.sequence, names);
    add_sources(variable.index, names);
  }

  const Survey& m_survey;
  Wording m_wording;
  std::vector<Finding> m_findings;
};

}  // namespace

std::vector<Finding> findings_at(const ProgramPoint& point, Wording wording) {
  const Survey survey(point, wording);
  FindingList list(survey, wording);
  list.add_equalities();
  const std::vector<VariableId>& leaders = survey.leaders();
  std::vector<VariableId> varying_numbers;
  for (const VariableId id : leaders) {
    list.add_all_over(Tuple::of(id));
    const Type type = survey.variable(id).type;
    if (type.is_numeric() && !survey.profile(id).is_constant(type)) {
      varying_numbers.push_back(id);
    }
  }
  for (auto a = leaders.begin(); a != leaders.end(); ++a) {
    for (auto b = a + 1; b != leaders.end(); ++b) {
      list.add_all_over(Tuple::of(*a, *b));
    }
  }
  for (auto a = varying_numbers.begin(); a != varying_numbers.end(); ++a) {
    for (auto b = a + 1; b != varying_numbers.end(); ++b) {
      for (auto c = b + 1; c != varying_numbers.end(); ++c) {
        list.add_all_over(Tuple::of(*a, *b, *c));
      }
    }
  }
  return list.take();
}

}  // namespace impex::invariants
