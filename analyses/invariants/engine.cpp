#include "analyses/invariants/engine.h"

#include <algorithm>
#include <unordered_set>

#include "analyses/invariants/detection/hierarchy.h"
#include "analyses/invariants/findings/findings.h"

namespace impex::invariants {
namespace {

using Node = Hierarchy::Node;

void process(Hierarchy::Route& route) {
  if (route.leaf.detector) {
    route.leaf.detector->add(route.leaf.rows.row());
    return;
  }
  for (const auto& [point, source] : route.sources) {
    point->add_from(source);
  }
}

/// Over every detector, whether at a leaf or at a point.
std::uint64_t sum_of(Hierarchy& hierarchy, std::uint64_t (InvariantDetector::*count)() const) {
  std::uint64_t sum = 0;
  for (const Hierarchy::Route& route : hierarchy.routes()) {
    sum += route.leaf.detector ? (*route.leaf.detector.*count)() : 0;
  }
  for (const auto& [name, node] : hierarchy.nodes()) {
    sum += node.point.own_detector() ? (*node.point.own_detector().*count)() : 0;
  }
  return sum;
}

/// The only exit that was taken, or the only outcome that occurred.
bool repeats_whole(const Node& node) {
  return node.whole != nullptr && node.whole->point.samples() == node.point.samples();
}

std::vector<Invariant> without_repeats(
    const Node& node, const std::map<const Node*, std::vector<Finding>>& findings) {
  std::unordered_set<std::string_view> said_above;
  for (const Node* above : node.above) {
    for (const Finding& finding : findings.at(above)) {
      said_above.insert(finding.invariant.text);
    }
  }
  std::vector<Invariant> invariants;
  for (const Finding& finding : findings.at(&node)) {
    const bool is_said_at_entry = finding.is_about_entry && node.whole == nullptr;
    if (!is_said_at_entry && !said_above.contains(finding.invariant.text)) {
      invariants.push_back(finding.invariant);
    }
  }
  return invariants;
}

}  // namespace

Engine::Engine(const Declarations& declarations, bool optimize)
    : m_hierarchy(std::make_unique<Hierarchy>(declarations, optimize)) {}

Engine::~Engine() = default;

void Engine::add(Sample& sample, Sample* entry) {
  if (entry != nullptr) {
    Hierarchy::Route& route = m_hierarchy->route_for(*entry, nullptr);
    route.leaf.rows.fill(*entry, nullptr);
    process(route);
    // The exit needs the values back. An entry's row starts with them, in their order.
    std::swap_ranges(entry->values.begin(), entry->values.end(), route.leaf.rows.row().begin());
    count_sample();
  }
  Hierarchy::Route& route = m_hierarchy->route_for(sample, entry);
  route.leaf.rows.fill(sample, entry);
  process(route);
  count_sample();
}

void Engine::count_sample() {
  if (++m_samples == m_next_census) {
    m_censuses.push_back({m_samples, sum_of(*m_hierarchy, &InvariantDetector::live_candidates)});
    m_next_census += std::max<std::uint64_t>(1, std::bit_floor(m_samples) / 2);
  }
}

InvariantReport Engine::report(Notation notation) {
  for (auto& [name, node] : m_hierarchy->nodes()) {
    node.point.settle();
  }
  InvariantReport report{.samples = m_samples,
                         .instantiated = sum_of(*m_hierarchy, &InvariantDetector::instantiated),
                         .candidates = m_censuses};
  if (!m_censuses.empty() && m_censuses.back().samples != m_samples) {
    report.candidates.push_back(
        {m_samples, sum_of(*m_hierarchy, &InvariantDetector::live_candidates)});
  }
  std::map<const Node*, std::vector<Finding>> findings;
  for (const auto& [name, node] : m_hierarchy->nodes()) {
    findings[&node] =
        repeats_whole(node) ? std::vector<Finding>{} : findings_at(node.point, notation);
  }
  for (const auto& [name, node] : m_hierarchy->nodes()) {
    if (!repeats_whole(node)) {
      report.points.push_back({.name = name,
                               .samples = node.point.samples(),
                               .variables = node.point.variables().size(),
                               .instantiated = node.point.instantiated(),
                               .invariants = without_repeats(node, findings)});
    }
  }
  return report;
}

}  // namespace impex::invariants
