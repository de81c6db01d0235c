#include "store/probes.h"

#include <nlohmann/json.hpp>

#include "store/record_json.h"

namespace impex {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Position, line, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mutant, position, description, tests, killed, impacted)

}  // namespace impex

namespace impex::store {

void save_probe(Store& store, const ProbeResult& probe) {
  nlohmann::json record = {{"mutants", probe.record.mutants},
                           {"hits", nlohmann::json::array()},
                           {"file", probe.file},
                           {"tests", probe.tests},
                           {"runs", probe.mutants}};
  for (const ProbeRecord::Hit& hit : probe.record.hits) {
    record["hits"].push_back({{"unit", hit.unit}, {"mutants", hit.mutants}});
  }
  Transaction transaction(store.database(), Transaction::Kind::write);
  store.database().execute("INSERT OR REPLACE INTO probes VALUES (?, ?, ?)", probe.record.commit,
                           probe.record.unit,
                           record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  store.note_write();
  transaction.commit();
}

std::optional<ProbeResult> load_probe(const Store& store, const std::string& commit,
                                      const std::string& unit) {
  Statement row = store.database().query(
      "SELECT record FROM probes WHERE commit_id = ? AND unit = ?", commit, unit);
  if (!row.next()) {
    return std::nullopt;
  }
  ProbeResult probe{.record = probe_from_json(row.bytes(0))};
  probe.record.commit = commit;
  probe.record.unit = unit;
  const nlohmann::json record = nlohmann::json::parse(row.bytes(0));
  probe.file = record.value("file", "");
  probe.tests = record.value("tests", 0U);
  probe.mutants = record.value("runs", std::vector<Mutant>{});
  return probe;
}

}  // namespace impex::store
