#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/evaluation.h"
#include "core/history.h"
#include "core/prediction.h"
#include "core/risk.h"
#include "core/value_impact.h"

namespace impex::reports {

/// What a change to one unit is likely to impact, at method level.
struct Forecast {
  Level level = Level::method;
  UnitId unit = 0;
  std::vector<Prediction> predictions;
};

struct ReportContent {
  std::string project;
  Evaluation evaluation;
  Risk risk;  ///< At method level.
  std::vector<Forecast> forecasts;
  std::map<std::size_t, ValueComparison> values;  ///< By pair, where they were mined.
};

/// One HTML page that needs no other file and no network. The history must hold a revision.
std::string html_report(const History& history, const ReportContent& content);

}  // namespace impex::reports
