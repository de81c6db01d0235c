#include "miner/pairs/noise.h"

namespace impex::miner {

void NoiseMemory::advance(const PairRecord& pair) {
  // In two steps, because two units may swap names.
  std::vector<std::string> renamed;
  for (const UnitEvent& event : pair.events) {
    if (event.old_name != event.new_name && m_units.erase(event.old_name) > 0 &&
        !event.new_name.empty()) {
      renamed.push_back(event.new_name);
    }
  }
  m_units.insert(renamed.begin(), renamed.end());
  for (const Noise& noise : pair.noise) {
    m_units.insert(noise.unit);
  }
}

std::vector<TestIndex> NoiseMemory::tests_showing_impact(const Difference& difference) const {
  const bool is_doubtful = contains(difference.unit);
  std::vector<TestIndex> tests;
  for (const Difference::Evidence& evidence : difference.evidence) {
    if (!is_doubtful ||
        (evidence.runs >= k_runs_to_convince && tests.size() < k_witnesses_for_noisy_unit)) {
      tests.push_back(evidence.test);
    }
  }
  return tests;
}

}  // namespace impex::miner
