#pragma once

#include <string>

#include "core/evaluation.h"
#include "core/history.h"
#include "reports/document.h"

namespace impex::reports {

/// The tables in full, each with a column for the level.
enum class EvaluationTable { predictions, punishment, models, calibration };

Table evaluation_table(const History& history, const Evaluation& evaluation, EvaluationTable table,
                       Format format);

/// The tables in brief, with what a reader needs to judge them.
Document evaluation_document(const History& history, const Evaluation& evaluation);

std::string evaluation_json(const History& history, const Evaluation& evaluation);

}  // namespace impex::reports
