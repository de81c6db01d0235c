#pragma once

#include <string>
#include <string_view>

#include "reports/document.h"

namespace impex::reports {

/// One line of text for an element or a quoted attribute.
std::string escape_html(std::string_view text);

/// A fragment whose headings start at `h2`.
std::string render_html(const Document& document);

}  // namespace impex::reports
