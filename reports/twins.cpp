#include "reports/twins.h"

#include <fmt/format.h>

namespace impex::reports {
namespace {

Table twins_table(const std::vector<Twin>& twins) {
  constexpr auto k_code = Column::Kind::code;
  Table table{
      {{"twin", k_code}, {"place", k_code}, {"of", k_code}, {"inputs", Column::Kind::number}}};
  for (const Twin& twin : twins) {
    table.rows.push_back({twin.unit, fmt::format("{}:{}", twin.file, twin.line), twin.of,
                          std::to_string(twin.inputs)});
  }
  return table;
}

}  // namespace

Json twins_json(const std::vector<Twin>& twins) {
  Json list = Json::array();
  for (const Twin& twin : twins) {
    Json& entry = list.emplace_back(unit_json(twin.unit, twin.file));
    entry["line"] = twin.line;
    entry["of"] = twin.of;
    entry["inputs"] = twin.inputs;
  }
  return list;
}

void add_twins(const std::vector<Twin>& twins, Document& document) {
  if (twins.empty()) {
    document.emplace_back(Paragraph{"No twin was found. `impex simions` says what could be run."});
    return;
  }
  document.emplace_back(
      Heading{"Twins, which may need the same change: no difference was found on these inputs", 2});
  document.emplace_back(twins_table(twins));
}

}  // namespace impex::reports
