#pragma once

#include <memory>

#include "analyses/invariants/kinds/kind.h"
#include "analyses/invariants/samples/declarations.h"
#include "base/answers/invariants.h"

namespace impex::invariants {

class Hierarchy;

/// Samples in, likely invariants out. Its memory depends on the declarations, and not on the number
/// of samples. The optimisations change the work, and never the result.
class Engine {
 public:
  /// The declarations may grow meanwhile, and must outlive it.
  explicit Engine(const Declarations& declarations, bool optimize = true);
  ~Engine();

  /// As a SampleSink.
  void add(Sample& sample, Sample* entry);

  /// Of the samples so far.
  InvariantReport report(Notation notation = Notation::daikon);

 private:
  void count_sample();

  std::unique_ptr<Hierarchy> m_hierarchy;
  std::uint64_t m_samples = 0;
  std::uint64_t m_next_census = 1;
  std::vector<CandidateCount> m_censuses;
};

}  // namespace impex::invariants
