#include "reports/document.h"

#include <stdexcept>

#include "reports/renderers.h"

namespace impex::reports {

std::string render(const Document& document, Format format) {
  switch (format) {
    case Format::text:
      return render_text(document);
    case Format::markdown:
      return render_markdown(document);
    case Format::csv:
      return render_csv(document);
    case Format::json:
      break;
  }
  throw std::logic_error("a document has no JSON form");
}

}  // namespace impex::reports
