#include "store/value_impacts.h"

#include <nlohmann/json.hpp>

#include "core/error.h"

namespace impex {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueChange, lost, gained)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueImpact, unit, file, changes, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueComparison, impacts, compared_tests, problem)

namespace store {

void save_value_comparison(Store& store, const std::string& base, const std::string& commit,
                           const ValueComparison& comparison) {
  const std::string record =
      nlohmann::json(comparison).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  Transaction transaction(store.database(), Transaction::Kind::write);
  store.database().execute("INSERT OR REPLACE INTO value_impacts VALUES (?, ?, ?)", commit, base,
                           record);
  store.note_write();
  transaction.commit();
}

ValueComparisons load_value_comparisons(const Store& store, const std::string& commit) {
  ValueComparisons comparisons;
  Statement rows = store.database().query(
      "SELECT base, commit_id, record FROM value_impacts WHERE ?1 = '' OR commit_id = ?1", commit);
  while (rows.next()) {
    try {
      nlohmann::json::parse(rows.bytes(2)).get_to(comparisons[{rows.bytes(0), rows.bytes(1)}]);
    } catch (const nlohmann::json::exception&) {
      throw Error("the stored value impact of commit " + rows.bytes(1) + " is damaged",
                  "`impex mine --fresh --values` starts over.");
    }
  }
  return comparisons;
}

}  // namespace store
}  // namespace impex
