#pragma once

#include <string>

#include "reports/document.h"

// The back ends of render(). Each keeps the document's strings from meaning anything in its format.

namespace impex::reports {

std::string render_text(const Document& document);
std::string render_markdown(const Document& document);
std::string render_csv(const Document& document);

}  // namespace impex::reports
