#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "miner/models/experience.h"
#include "miner/models/patch.h"
#include "miner/models/scores.h"
#include "miner/models/snapshot.h"

namespace impex::models {

/// What speaks for one method running differently. Each lies between 0 and 1.
enum class Signal : std::uint8_t {
  bias,
  history,
  class_history,
  file_history,
  popular,
  co_change,
  probes,
  probe_hit,
  probe_popular,
  changed_calls,
  edited_calls,
  later_calls,
  callees,
  callers,
  siblings,
  co_impact,
  shared_tests,
  own_tests,
  tested,
  noisy,
  count,
};

std::string_view name_of(Signal signal);

/// What speaks for a patch having a side effect at all.
enum class Omen : std::uint8_t {
  bias,
  tested,
  breadth,
  declarations,
  history,
  probes,
  changed_calls,
  control_flow,
  size,
  count,
};

template <typename Name>
struct Features {
  std::array<double, static_cast<std::size_t>(Name::count)> values{};

  double& operator[](Name name) { return values[static_cast<std::size_t>(name)]; }
  double operator[](Name name) const { return values[static_cast<std::size_t>(name)]; }
};

struct Evidence {
  struct Candidate {
    UnitId method = 0;
    Features<Signal> signals;
  };

  Features<Omen> omens;
  std::vector<Candidate> candidates;  ///< Existing, unedited functions.
};

/// Everything that the combined model knows about a patch. Its cost depends on the patch's
/// surroundings, and not on the size of the project or the length of its history.
Evidence gather_evidence(const Snapshot& code, const Experience& past, const Patch& patch);

}  // namespace impex::models
