#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/history.h"
#include "core/value_impact.h"
#include "reports/document.h"

namespace impex::reports {

struct ShowRequest {
  std::size_t revision = 0;  ///< Index into History::revisions.
  Level level = Level::method;
  std::string log;  ///< Of a skipped revision.
  std::optional<ValueComparison> values;
};

/// One mined revision: its pair, or why it has none.
std::string render_show(const History& history, const ShowRequest& request, Format format);

}  // namespace impex::reports
