#pragma once

#include <string>

#include "core/history.h"
#include "core/matrix.h"
#include "reports/document.h"

namespace impex::reports {

/// One line for each cell that is not 0, and one for each row without any.
std::string render_matrix(const History& history, const Matrix& matrix, Format format);

}  // namespace impex::reports
