#include "builders/java/tracing/case_runner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/support/interrupt.h"
#include "base/support/parallel.h"
#include "base/support/text.h"
#include "base/traces/failure_causes.h"
#include "builders/java/tracing/jvm_footprints.h"
#include "builders/parts/protocol.h"
#include "builders/sandbox/obstacles.h"
#include "builders/testing/cases.h"
#include "builders/workspace/failure.h"

namespace impex::builders::java {
namespace {

using CaseBatch = std::vector<CaseRequest>;

/// Each JVM loads and compiles the same classes again, so it has to have this much to do.
constexpr double k_seconds_worth_a_jvm = 10;
constexpr double k_seconds_of_unknown_case = 0.002;
constexpr double k_seconds_for_jvm_to_start = 60;
constexpr double k_milliseconds_per_second = 1000;
/// Two assertions look alike whatever made them fail, so a few are run again even so.
constexpr int k_reruns_of_alike_failures = 4;

double limit_of_case(const CaseRequest& each, const BuildSettings& settings) {
  return each.request->timeout > 0 ? each.request->timeout
                                   : time_limit({}, settings, each.request->expected_seconds);
}

/// That case has to be the first of its JVM.
bool is_start_up(const CaseRequest& each) { return each.test->kind == CaseKind::start_up; }

/// Cases that have had different numbers of runs still share a JVM, with a seed that is new to
/// each.
std::uint32_t seed_of(std::span<const CaseRequest> batch) {
  std::set<std::uint32_t> seeds;
  for (const CaseRequest& each : batch) {
    seeds.insert(each.request->seed);
  }
  Digest mixed = 0;
  for (const std::uint32_t seed : seeds) {
    mixed = digest_of(seed, mixed);
  }
  return seeds.size() == 1 ? *seeds.begin() : static_cast<std::uint32_t>(mixed) | 1U;
}

/// One JVM has one class path and one clock. Every other seed turns the order round, so that what
/// cases still share shows as noise.
std::vector<CaseBatch> batches_of(std::span<const CaseRequest> requests, int jobs) {
  std::map<std::pair<const TracedModule*, bool>, CaseBatch> groups;
  for (const CaseRequest& each : requests) {
    groups[{each.test->module, each.request->seed != 0}].push_back(each);
  }
  std::vector<CaseBatch> batches;
  for (auto& [key, group] : groups) {
    if (group.front().request->seed % 2 == 1) {
      std::ranges::reverse(group);
    }
    std::ranges::stable_partition(group, is_start_up);
    const auto seconds_of = [](const CaseRequest& each) {
      return each.request->expected_seconds.value_or(k_seconds_of_unknown_case);
    };
    double total = 0;
    for (const CaseRequest& each : group) {
      total += seconds_of(each);
    }
    const double share =
        total / std::clamp(std::floor(total / k_seconds_worth_a_jvm), 1.0, 1.0 * jobs);
    double taken = 0;
    batches.emplace_back();
    for (const CaseRequest& each : group) {
      if (taken > share && share >= k_seconds_worth_a_jvm) {
        batches.emplace_back();
        taken = 0;
      }
      batches.back().push_back(each);
      taken += seconds_of(each);
    }
  }
  return batches;
}

}  // namespace

std::string kind_of_failure(const Case& test, std::string_view report) {
  // An assertion takes this many to tell which one it is.
  constexpr int k_telling_frames = 3;
  std::string kind =
      fmt::format("{} {}", test.class_name, report.substr(0, report.find_first_of(":\r\n")));
  // The test's method may be inherited, and then its frame names another class.
  const std::array<std::string, 3> own = {test.class_name + '.', test.class_name + '$',
                                          '.' + test.method + '('};
  int frames = 0;
  for (const std::string_view line : split_lines(report)) {
    if (!line.starts_with("\tat ")) {
      continue;
    }
    const auto is_in_line = [&](const std::string& part) {
      return line.find(part) != std::string_view::npos;
    };
    if (++frames > k_telling_frames || std::ranges::any_of(own, is_in_line)) {
      break;
    }
    kind += line;
  }
  return kind;
}

bool SharingRecord::needs_own_jvm(const Case& test) const {
  const std::scoped_lock lock(m_mutex);
  return m_loners.contains(test.test.name);
}

void SharingRecord::note_need_of_own_jvm(const Case& test) {
  const std::scoped_lock lock(m_mutex);
  m_loners.insert(test.test.name);
}

IdentityHashes SharingRecord::hashes_for(const Case& test) const {
  const std::scoped_lock lock(m_mutex);
  return m_held_up_by_hashes.contains(test.test.name) ? IdentityHashes::random
                                                      : IdentityHashes::constant;
}

void SharingRecord::note_need_of_random_hashes(const Case& test) {
  const std::scoped_lock lock(m_mutex);
  m_held_up_by_hashes.insert(test.test.name);
}

bool SharingRecord::fails_alone(const Case& test, const std::string& kind) const {
  const std::scoped_lock lock(m_mutex);
  const auto found = m_kinds_of_failure.find(test.test.name);
  return found != m_kinds_of_failure.end() && found->second == kind;
}

void SharingRecord::note_failure(const Case& test, const std::string& kind) {
  const std::scoped_lock lock(m_mutex);
  m_kinds_of_failure[test.test.name] = kind;
}

void SharingRecord::forget_failure(const Case& test) {
  const std::scoped_lock lock(m_mutex);
  m_kinds_of_failure.erase(test.test.name);
}

/// Sees one batch through, in as many JVMs as that takes.
class CaseRunner::Worker {
 public:
  Worker(const CaseRunner& runner, std::size_t number, const Builder::Receiver& receive)
      : m_runner(runner), m_number(number), m_receive(receive) {}

  void run(const CaseBatch& batch) {
    CaseBatch usual;
    for (const CaseRequest& each : batch) {
      if (m_runner.m_sharing->needs_own_jvm(*each.test)) {
        m_due_alone.push_back(each);
      } else if (m_runner.m_sharing->hashes_for(*each.test) == IdentityHashes::random) {
        m_due_with_random_hashes.push_back(each);
      } else {
        usual.push_back(each);
      }
    }
    run_together(usual, IdentityHashes::constant);
    std::ranges::stable_partition(m_due_with_random_hashes, is_start_up);
    run_together(m_due_with_random_hashes, IdentityHashes::random);
    for (const CaseRequest& each : m_due_alone) {
      m_receive(each.position, run_alone(each, m_usual));
    }
    settle_failures();
  }

 private:
  struct Run {
    RunResult result;
    bool met_leftovers = false;
    bool was_held_up_by_hashes = false;
    Allowance needed;
  };
  using RunReceiver = std::function<void(const CaseRequest&, Run)>;

  struct JvmKind {
    bool is_alone = false;
    IdentityHashes hashes = IdentityHashes::constant;
    Allowance allowance;
  };

  void run_together(std::span<const CaseRequest> rest, IdentityHashes hashes) {
    while (!rest.empty()) {
      rest = rest.subspan(run_in_one_jvm(
          rest, {.hashes = hashes, .allowance = m_usual},
          [&](const CaseRequest& each, Run shared) { sort_out(each, std::move(shared)); }));
    }
  }

  void sort_out(const CaseRequest& each, Run shared) {
    if (shared.was_held_up_by_hashes) {
      m_due_with_random_hashes.push_back(each);
      return;
    }
    if (shared.result.verdict == Verdict::passed) {
      m_runner.m_sharing->forget_failure(*each.test);
    }
    if (shared.met_leftovers || shared.needed != m_usual) {
      m_due_alone.push_back(each);
    } else if (shared.result.verdict == Verdict::failed &&
               !m_runner.m_sharing->fails_alone(
                   *each.test, kind_of_failure(*each.test, shared.result.output))) {
      m_failures.emplace_back(each, std::move(shared.result));
    } else {
      m_receive(each.position, std::move(shared.result));
    }
  }

  /// Once a case has also failed by itself, failures of the same kind are believed.
  void settle_failures() {
    std::set<std::string> confirmed;
    int spare_reruns = k_reruns_of_alike_failures;
    for (auto& [each, result] : m_failures) {
      const std::string kind = kind_of_failure(*each.test, result.output);
      if (!confirmed.contains(kind) || spare_reruns-- > 0) {
        RunResult alone = run_alone(each, m_usual);
        if (alone.verdict != Verdict::failed) {
          m_runner.m_sharing->note_need_of_own_jvm(*each.test);
          m_receive(each.position, std::move(alone));
          continue;
        }
        confirmed.insert(kind);
      }
      m_runner.m_sharing->note_failure(*each.test, kind);
      m_receive(each.position, std::move(result));
    }
  }

  RunResult run_alone(const CaseRequest& each, Allowance allowance) {
    Run alone;
    run_in_one_jvm({&each, 1}, {true, m_runner.m_sharing->hashes_for(*each.test), allowance},
                   [&](const CaseRequest& /*same*/, Run ended) { alone = std::move(ended); });
    return alone.was_held_up_by_hashes || alone.needed != allowance ? run_alone(each, alone.needed)
                                                                    : std::move(alone.result);
  }

  Jvm::Job job_for(std::span<const CaseRequest> batch, const JvmKind& jvm) const {
    const TracedModule& module = *batch.front().test->module;
    Jvm::Job job{.module = &module,
                 .main_class = "impex.runner.Runner",
                 .is_alone = jvm.is_alone,
                 .hashes = jvm.hashes,
                 .seed = seed_of(batch),
                 .allowance = jvm.allowance,
                 .worker = m_number};
    const std::vector<std::uint32_t> product = product_classes_with_state(module);
    job.plan.text(k_next_case_path).number(product.size());
    for (const std::uint32_t index : product) {
      job.plan.number(index);
    }
    job.plan.number(batch.size());
    double longest = 0;
    double total = 0;
    for (const CaseRequest& each : batch) {
      const double limit = limit_of_case(each, m_settings);
      each.test->write(job.plan);
      job.plan.number(static_cast<std::uint64_t>(limit * k_milliseconds_per_second));
      longest = std::max(longest, limit);
      total += limit;
    }
    // The runner keeps to the limits. This is for a JVM that hangs as a whole.
    job.timeout = k_seconds_for_jvm_to_start + std::min(total, longest + k_first_time_limit);
    return job;
  }

  /// Returns how many of the cases it has delivered, which is at least one.
  std::size_t run_in_one_jvm(std::span<const CaseRequest> batch, const JvmKind& jvm,
                             const RunReceiver& deliver) const {
    check_interrupt();
    const Jvm::Job job = job_for(batch, jvm);
    const Jvm::Ending ending = m_runner.m_jvm.run(job);
    // The first are those of the JVM's start. Where the launcher cannot observe, there is no other.
    std::vector<std::string> observed = ending.report.all("earlier-accesses");
    observed.push_back(ending.report.get("accesses"));
    const auto accesses_at = [&](std::size_t index) {
      return Accesses::from_fields(Fields::parse(index < observed.size() ? observed[index] : ""));
    };
    JvmFootprints footprints(*job.module, m_runner.m_jvm, m_runner.m_files, accesses_at(0));
    RecordReader records(ending.result);
    const bool has_started = records.flag();
    std::size_t done = 0;
    std::pair<std::string_view, Accesses> set_up;
    for (std::size_t index = 1; done < batch.size(); ++index) {
      const auto kind = static_cast<RecordKind>(records.number());
      const std::string_view bytes = records.text();
      if (records.was_cut_off()) {
        break;
      }
      if (kind == RecordKind::held_up_by_hashes) {
        m_runner.m_sharing->note_need_of_random_hashes(*batch[done].test);
        deliver(batch[done], {.was_held_up_by_hashes = true, .needed = jvm.allowance});
        return done + 1;
      }
      Accesses accesses = accesses_at(index);
      if (kind == RecordKind::set_up) {
        set_up = {bytes, std::move(accesses)};
        continue;
      }
      if (kind == RecordKind::whole_case) {
        set_up = {};
      }
      accesses.add(set_up.second);
      CaseRecord record(set_up.first, bytes, *job.module);
      Run run{.met_leftovers = footprints.meets_leftovers(accesses)};
      record.result.footprint = footprints.next(*batch[done].test, record, accesses);
      run.result = std::move(record.result);
      note_limits(run, batch[done], accesses, jvm.allowance);
      deliver(batch[done++], std::move(run));
    }
    if (done > 0) {
      return done;
    }
    // A case that ends its JVM is blamed only when no other has run before it.
    for (const CaseRequest& each : has_started ? batch.first(1) : batch) {
      deliver(each, lost_run(ending.report, has_started, jvm.allowance));
    }
    return has_started ? 1 : batch.size();
  }

  void note_limits(Run& run, const CaseRequest& each, const Accesses& accesses,
                   Allowance allowance) const {
    RunResult& result = run.result;
    const bool has_failed = result.verdict != Verdict::passed && result.verdict != Verdict::skipped;
    if (result.verdict == Verdict::timed_out) {
      result.problem =
          fmt::format("{} of {:g} s", k_over_time_limit, limit_of_case(each, m_settings));
      result.functions.clear();
      result.calls.reset();
    } else if (has_failed && m_settings.sandbox) {
      result.problem =
          problem_with_sandbox(m_runner.m_jvm.workspace().sandbox(), accesses, allowance.network);
    }
    const bool wants_network = accesses.left_loopback || (accesses.connected && has_failed);
    run.needed = allowance;
    run.needed.network |= wants_network && m_settings.network && m_settings.sandbox;
    if (!result.problem.empty()) {
      result.footprint = {.unobserved = result.problem};
    } else if (allowance.network || (accesses.left_loopback && !m_settings.sandbox)) {
      result.footprint.unobserved = "it uses the network";
    }
  }

  Run lost_run(const Fields& report, bool has_started, Allowance allowance) const {
    const Workspace& workspace = m_runner.m_jvm.workspace();
    Run run{.result = {.verdict = Verdict::failed, .output = report.get("output")},
            .needed = allowance};
    RunResult& result = run.result;
    result.problem = problem_with_output(report, m_settings);
    run.needed.disk |= report.has("overfull") &&
                       workspace.write_limit(allowance) < workspace.write_limit({.disk = true});
    if (result.problem.empty()) {
      result.verdict = report.has("timed-out") ? Verdict::timed_out : Verdict::crashed;
      result.stops.emplace_back();
      result.problem = !has_started ? "the JVM did not start: " + first_error(result.output)
                       : report.has("timed-out")
                           ? fmt::format("{} of its JVM", k_over_time_limit)
                           : "its JVM ended before it could write the counters";
    }
    result.footprint = {.unobserved = result.problem};
    return run;
  }

  const CaseRunner& m_runner;
  const BuildSettings& m_settings = m_runner.m_jvm.workspace().settings();
  const Allowance m_usual = m_runner.m_jvm.workspace().usual_allowance();
  std::size_t m_number;
  const Builder::Receiver& m_receive;
  CaseBatch m_due_with_random_hashes;
  CaseBatch m_due_alone;
  std::vector<std::pair<CaseRequest, RunResult>> m_failures;
};

void CaseRunner::run(std::span<const CaseRequest> requests,
                     const Builder::Receiver& receive) const {
  const Workspace& workspace = m_jvm.workspace();
  // Tests that write to a copy of the tree have to take turns.
  const int jobs = workspace.usual_allowance().disk ? 1 : workspace.settings().jobs;
  const std::vector<CaseBatch> batches = batches_of(requests, jobs);
  std::mutex delivery;
  const Builder::Receiver one_at_a_time = [&](std::size_t position, RunResult result) {
    const std::scoped_lock lock(delivery);
    receive(position, std::move(result));
  };
  parallel_for(batches.size(), jobs, [&](std::size_t number) {
    Worker(*this, number, one_at_a_time).run(batches[number]);
  });
}

}  // namespace impex::builders::java
