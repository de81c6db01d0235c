#include "analyses/invariants/values/fingerprint.h"

#include <algorithm>
#include <utility>

namespace impex::invariants {
namespace {

/// A hot function would otherwise fill gigabytes, in each of several runs.
constexpr std::uint64_t k_compared_calls = 500;

Digest digest_of_all(const std::vector<Digest>& digests) {
  return digest_of(
      {reinterpret_cast<const char*>(digests.data()), digests.size() * sizeof(Digest)});
}

/// The calls of one compiled copy of a function.
struct Copy {
  const RecordedFunction* function = nullptr;
  std::vector<const RecordedCall*> calls;
};

std::vector<Digest> digests_of(const Copy& copy, std::size_t variable, Moment moment) {
  std::vector<Digest> digests;
  digests.reserve(copy.calls.size());
  Value value;
  for (const RecordedCall* call : copy.calls) {
    if (call->sample(moment).empty()) {
      continue;
    }
    copy.function->decode(variable, call->sample(moment), moment, value);
    forget_address(copy.function->variables[variable].type, value);
    digests.push_back(digest_of_value(value));
  }
  return digests;
}

FunctionPrint print_of_copies(const std::vector<Copy>& copies) {
  FunctionPrint print;
  std::map<VariableKey, std::vector<Digest>> seen;
  for (const Copy& copy : copies) {
    print.calls += copy.function->calls;
    print.was_thinned = print.was_thinned || copy.function->calls > k_compared_calls;
    for (std::size_t variable = 0; variable < copy.function->variables.size(); ++variable) {
      for (const Moment moment : {Moment::entry, Moment::exit}) {
        if (const auto key = key_of(*copy.function, variable, moment); key && !copy.calls.empty()) {
          const std::vector<Digest> digests = digests_of(copy, variable, moment);
          // A sum, since the copies come in no particular order.
          print.variables[*key].sequence += digest_of_all(digests);
          print.variables[*key].moment = moment;
          std::ranges::unique_copy(digests, std::back_inserter(seen[*key]));
        }
      }
    }
  }
  for (auto& [key, digests] : seen) {
    std::ranges::sort(digests);
    digests.erase(std::ranges::unique(digests).begin(), digests.end());
    print.variables[key].set = digest_of_all(digests);
  }
  return print;
}

}  // namespace

std::optional<VariableKey> key_of(const RecordedFunction& function, std::size_t variable,
                                  Moment moment) {
  const VariableDeclaration& declared = function.variables[variable];
  if (moment == Moment::entry ? variable >= function.entry_variables : declared.is_parameter) {
    return std::nullopt;
  }
  return digest_of(declared.name,
                   2 * static_cast<Digest>(declared.type.scalar) + static_cast<Digest>(moment));
}

Digest digest_of_value(const Value& value) {
  constexpr Digest k_odd = 0x9e37'79b9'7f4a'7c15;
  if (value.items.empty()) {
    return value.is_present() ? static_cast<Digest>(value.number) * k_odd : 1;
  }
  return digest_of(
      {reinterpret_cast<const char*>(value.items.data()), value.items.size() * sizeof(Number)});
}

void forget_address(Type type, Value& value) {
  if (type.scalar == Scalar::pointer && value.number != 0) {
    value.number = 1;
  }
}

Side::Side(const miner::TracingTools& tools, miner::Tree tree, const ValueScope& scope,
           std::map<std::string, std::string> new_names)
    : m_tree(tools, std::move(tree)), m_scope(scope), m_new_names(std::move(new_names)) {}

std::optional<FunctionKey> Side::key_of(const RecordedFunction& function) const {
  const auto identity = m_tree.identify(function);
  const auto name = identity ? m_new_names.find(identity->member->name) : m_new_names.end();
  if (name == m_new_names.end()) {
    return std::nullopt;
  }
  return FunctionKey{name->second, identity->variant};
}

std::vector<const Program::Member*> Side::functions_among(
    const std::set<std::string>& units) const {
  std::vector<const Program::Member*> functions = functions_of(m_tree.sources());
  std::erase_if(functions, [&](const Program::Member* member) {
    const auto name = m_new_names.find(member->name);
    return name == m_new_names.end() || !units.contains(name->second);
  });
  return functions;
}

TracePlan Side::plan(std::set<std::string> tests, std::uint32_t seed,
                     const std::set<std::string>& units) const {
  return {std::move(tests), functions_among(units), k_compared_calls, seed};
}

TracePlan Side::plan_phase(std::set<std::string> tests, std::uint32_t seed,
                           recording::Phase phase) const {
  return {.tests = std::move(tests),
          .functions = functions_of(m_tree.sources()),
          .call_limit = k_compared_calls,
          .seed = seed,
          .phase = phase,
          .divided_tests = m_scope.divided_tests,
          .changed = functions_among(m_scope.changed_functions)};
}

std::map<std::string, RunPrint> Side::take_prints(const TracePlan& plan, SecretSearch& secrets) {
  std::map<std::string, RunPrint> prints;
  m_tree.run(plan, [&](const std::string& test, const std::vector<RecordingFile>& recordings) {
    m_tree.learn_secrets(recordings, secrets);
    if (std::ranges::any_of(recordings, &RecordingFile::left_out_calls)) {
      m_shortened_tests.insert(test);
    }
    if (std::ranges::none_of(recordings, &RecordingFile::ran_full)) {
      prints[test] = print_of(recordings);
    }
  });
  return prints;
}

void Side::learn_secrets_of(std::set<std::string> tests, SecretSearch& secrets) {
  std::erase_if(tests, [&](const std::string& test) { return m_searched_tests.contains(test); });
  if (tests.empty()) {
    return;
  }
  m_searched_tests.insert(tests.begin(), tests.end());
  m_tree.run(plan_phase(std::move(tests), 0, recording::Phase::before_change),
             [&](const std::string& /*test*/, const std::vector<RecordingFile>& recordings) {
               m_tree.learn_secrets(recordings, secrets);
             });
}

RunPrint Side::print_of(const std::vector<RecordingFile>& recordings) const {
  std::map<FunctionKey, std::vector<Copy>> by_function;
  for (const RecordingFile& recording : recordings) {
    std::vector<Copy> copies;
    for (const RecordedFunction& function : recording.functions()) {
      copies.push_back({&function});
    }
    for (const RecordedCall& call : recording.calls()) {
      copies[call.function].calls.push_back(&call);
    }
    for (Copy& copy : copies) {
      if (const auto key = key_of(*copy.function)) {
        by_function[*key].push_back(std::move(copy));
      }
    }
  }
  RunPrint print;
  for (const auto& [key, copies] : by_function) {
    print.emplace(key, print_of_copies(copies));
  }
  return print;
}

}  // namespace impex::invariants
