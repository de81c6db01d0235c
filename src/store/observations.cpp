#include "store/observations.h"

#include "core/error.h"
#include "store/binary.h"
#include "store/compression.h"

// The order of the fields below is the stored format. Changing it needs a migration.

namespace impex {

template <typename Archive>
void serialize(Archive& archive, Trace::Part& part) {
  archive(part.unit, part.body, part.layout, part.size);
}

template <typename Archive>
void serialize(Archive& archive, Trace& trace) {
  archive(trace.parts, trace.counts, trace.test_units);
}

template <typename Archive>
void serialize(Archive& archive, TestCase& test) {
  archive(test.name, test.recipe, test.runner_test, test.framework, test.case_name, test.program,
          test.needs_other_tests);
}

}  // namespace impex

namespace impex::store {
namespace {

/// Chunks end after names with a certain hash, so adding a test disturbs only its own chunk.
constexpr Digest k_usual_tests_per_chunk = 32;

/// Times differ in every run, so they stay out of the chunks.
struct Contents {
  std::vector<std::string> chunks;
  std::vector<double> seconds;
};

void write_runs(cereal::BinaryOutputArchive& archive, const TestRuns& runs) {
  archive(runs.test, runs.verdict, runs.flaky, runs.problem, runs.runs, runs.opened,
          static_cast<std::uint32_t>(runs.traces.size()));
  for (const std::shared_ptr<const Trace>& trace : runs.traces) {
    archive(*trace);
  }
}

TestRuns read_runs(cereal::BinaryInputArchive& archive) {
  TestRuns runs;
  std::uint32_t traces = 0;
  archive(runs.test, runs.verdict, runs.flaky, runs.problem, runs.runs, runs.opened, traces);
  while (runs.traces.size() < traces) {
    auto trace = std::make_shared<Trace>();
    archive(*trace);
    runs.traces.push_back(std::move(trace));
  }
  return runs;
}

std::string save_chunk(Database& database, std::string_view bytes) {
  std::string id = content_id(bytes);
  if (!database.query("SELECT 1 FROM chunks WHERE id = ?", id).next()) {
    database.execute("INSERT INTO chunks VALUES (?, ?)", id, Blob{compress(bytes)});
  }
  return id;
}

}  // namespace

void save_observation(Database& database, const std::string& id, const Observation& observation) {
  Transaction transaction(database, Transaction::Kind::write);
  Contents contents;
  std::ostringstream chunk;
  cereal::BinaryOutputArchive archive(chunk);
  for (const auto& [name, runs] : observation) {
    write_runs(archive, runs);
    contents.seconds.push_back(runs.seconds);
    if (digest_of(name) % k_usual_tests_per_chunk == 0 ||
        contents.seconds.size() == observation.size()) {
      contents.chunks.push_back(save_chunk(database, chunk.view()));
      chunk.str("");
    }
  }
  database.execute(
      "INSERT INTO observations VALUES (?1, ?2) ON CONFLICT DO UPDATE SET contents = ?2", id,
      Blob{compress(to_binary(contents.chunks, contents.seconds))});
  transaction.commit();
}

std::optional<Observation> load_observation(const Database& database, const std::string& id) {
  const Transaction transaction(database, Transaction::Kind::read);
  Statement row = database.query("SELECT contents FROM observations WHERE id = ?", id);
  if (!row.next()) {
    return std::nullopt;
  }
  Contents contents;
  from_binary(decompress(row.bytes(0)), contents.chunks, contents.seconds);

  Observation observation;
  for (const std::string& chunk_id : contents.chunks) {
    Statement found = database.query("SELECT runs FROM chunks WHERE id = ?", chunk_id);
    std::istringstream chunk(decompress(found.next() ? found.bytes(0) : ""));
    cereal::BinaryInputArchive archive(chunk);
    while (chunk.peek() != std::istringstream::traits_type::eof()) {
      TestRuns runs = read_runs(archive);
      runs.seconds = contents.seconds.at(observation.size());
      std::string name = runs.test.name;
      observation.emplace(std::move(name), std::move(runs));
    }
  }
  return observation;
}

}  // namespace impex::store
