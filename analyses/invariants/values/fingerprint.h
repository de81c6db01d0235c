#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analyses/invariants/values/recorded_tree.h"
#include "analyses/invariants/values/scope.h"
#include "base/support/digest.h"

namespace impex::invariants {

/// A function under the name that its unit has on the newer side of a pair.
struct FunctionKey {
  std::string unit;
  std::string variant;

  auto operator<=>(const FunctionKey&) const = default;
};

/// A variable at the entry or at the exit, known by its name and type.
using VariableKey = Digest;

/// Nothing for a parameter at the exit, where it tells nothing new.
std::optional<VariableKey> key_of(const RecordedFunction& function, std::size_t variable,
                                  Moment moment);

/// Of an address, only whether it is null can be compared between two runs.
void forget_address(Type type, Value& value);

/// Equal values have equal ones.
Digest digest_of_value(const Value& value);

/// Digests of the values that one variable took in one run.
struct VariablePrint {
  Digest set = 0;  ///< Blind to their order and repeats.
  Digest sequence = 0;
  Moment moment = Moment::entry;
};

struct FunctionPrint {
  std::uint64_t calls = 0;
  bool was_thinned = false;  ///< Not every call was recorded.
  std::map<VariableKey, VariablePrint> variables;
};

using RunPrint = std::map<FunctionKey, FunctionPrint>;

/// One side of a pair, whose functions it knows by their names on the newer side.
class Side {
 public:
  /// Units that `new_names` lacks have no counterpart, and are not compared. The scope must
  /// outlive it.
  Side(const miner::TracingTools& tools, miner::Tree tree, const ValueScope& scope,
       std::map<std::string, std::string> new_names);

  RecordedTree& tree() { return m_tree; }
  const RecordedTree& tree() const { return m_tree; }

  std::optional<FunctionKey> key_of(const RecordedFunction& function) const;

  /// To record these units.
  TracePlan plan(std::set<std::string> tests, std::uint32_t seed,
                 const std::set<std::string>& units) const;

  /// To record all functions, since any may name a secret: in this phase of the tests that the
  /// scope divides, and in all of the others.
  TracePlan plan_phase(std::set<std::string> tests, std::uint32_t seed,
                       recording::Phase phase) const;

  /// By test. A test that could not be measured is left out. `secrets` gains those that were seen.
  std::map<std::string, RunPrint> take_prints(const TracePlan& plan, SecretSearch& secrets);

  /// Whether take_prints() left out calls that came before the change.
  bool left_out_calls() const { return !m_shortened_tests.empty(); }
  /// Learns the secrets in those, unless it has already.
  void learn_earlier_secrets(SecretSearch& secrets) {
    learn_secrets_of(m_shortened_tests, secrets);
  }
  /// The same for the unaffected tests, which alone may name a secret that others pass on.
  void learn_secrets_of_skipped_tests(SecretSearch& secrets) {
    learn_secrets_of(m_scope.unaffected_tests, secrets);
  }

 private:
  void learn_secrets_of(std::set<std::string> tests, SecretSearch& secrets);
  std::vector<const Program::Member*> functions_among(const std::set<std::string>& units) const;
  RunPrint print_of(const std::vector<RecordingFile>& recordings) const;

  RecordedTree m_tree;
  const ValueScope& m_scope;
  std::map<std::string, std::string> m_new_names;
  std::set<std::string> m_shortened_tests;
  std::set<std::string> m_searched_tests;  ///< For secrets.
};

}  // namespace impex::invariants
