#include "store/record_json.h"

#include <nlohmann/json.hpp>

#include "core/error.h"

namespace impex {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Edit, tokens_removed, tokens_added,
                                                touches_control_flow, touches_constant,
                                                touches_signature, calls_added, calls_removed,
                                                calls_within)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitState, file, class_name, namespace_name, identifier, calls,
                                   heat, branches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difference::Evidence, test, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difference, unit, evidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Noise, unit, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnmeasuredTests, reason, tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbeRecord::Hit, unit, mutants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbeRecord, mutants, hits)

void to_json(nlohmann::json& json, const UnitEvent& event) {
  json = {{"old_name", event.old_name}, {"new_name", event.new_name}};
  if (event.edit) {
    json["edit"] = *event.edit;
  }
  if (event.state) {
    json["state"] = *event.state;
  }
  if (!event.tests_gained.empty() || !event.tests_lost.empty()) {
    json["tests_gained"] = event.tests_gained;
    json["tests_lost"] = event.tests_lost;
  }
}

void from_json(const nlohmann::json& json, UnitEvent& event) {
  json.at("old_name").get_to(event.old_name);
  json.at("new_name").get_to(event.new_name);
  if (json.contains("edit")) {
    json.at("edit").get_to(event.edit.emplace());
  }
  if (json.contains("state")) {
    json.at("state").get_to(event.state.emplace());
  }
  if (json.contains("tests_gained")) {
    json.at("tests_gained").get_to(event.tests_gained);
    json.at("tests_lost").get_to(event.tests_lost);
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PairRecord, tests, events, differences, noise, compared_tests,
                                   replayed_tests, unmeasured)

}  // namespace impex

namespace impex::store {
namespace {

template <typename Record>
Record parse_record(std::string_view text) {
  try {
    return nlohmann::json::parse(text).get<Record>();
  } catch (const nlohmann::json::exception& error) {
    throw Error(std::string("the database holds a damaged record: ") + error.what(),
                "Move it away and run `impex mine` again.");
  }
}

}  // namespace

std::string to_json_text(const PairRecord& record) {
  return nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

PairRecord pair_from_json(std::string_view text) { return parse_record<PairRecord>(text); }

ProbeRecord probe_from_json(std::string_view text) { return parse_record<ProbeRecord>(text); }

}  // namespace impex::store
