#include "reports/show.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "reports/comparison.h"
#include "reports/json.h"
#include "reports/value_impact.h"
#include "reports/wording.h"

namespace impex::reports {
namespace {

std::string describe_base(const History& history, const Pair& pair) {
  std::string text = "Against " + describe_commit(history.revisions[pair.base].commit);
  if (pair.revision > pair.base + 1) {
    text +=
        fmt::format(" (across {})", count_of(pair.revision - pair.base - 1, "skipped revision"));
  }
  return text;
}

Document without_pair(const Revision& revision, const std::string& log) {
  if (revision.status != RevisionStatus::skipped) {
    return {Paragraph{"No earlier revision was traced, so there is nothing to compare it with."}};
  }
  Document document = {Paragraph{"Skipped: " + revision.reason}};
  if (!log.empty()) {
    document.emplace_back(Heading{"Log", 2});
    document.emplace_back(Verbatim{log});
  }
  return document;
}

}  // namespace

std::string render_show(const History& history, const ShowRequest& request, Format format) {
  const Revision& revision = history.revisions[request.revision];
  const auto pair = std::ranges::find(history.pairs, request.revision, &Pair::revision);
  const bool has_pair = pair != history.pairs.end();
  const auto index = static_cast<std::size_t>(pair - history.pairs.begin());
  const Comparison comparison =
      has_pair ? comparison_of(history, index, request.level) : Comparison{};

  if (format == Format::csv) {
    return render({with_values(comparison_table(comparison), request.values)}, format);
  }
  if (format == Format::json) {
    Json result = {{"commit", revision.commit.id},
                   {"base", has_pair ? Json(history.revisions[pair->base].commit.id) : Json()},
                   {"subject", revision.commit.subject},
                   {"status", name_of(revision.status)},
                   {"reason", revision.reason},
                   {"level", name_of(request.level)}};
    result.update(comparison_json(comparison));
    if (revision.status == RevisionStatus::skipped) {
      result["log"] = request.log;
    }
    return render_json(with_values(result, request.values));
  }

  Document document = {Heading{describe_commit(revision.commit)}};
  if (has_pair) {
    document.emplace_back(Paragraph{describe_base(history, *pair)});
  }
  std::ranges::move(
      has_pair ? comparison_document(comparison) : without_pair(revision, request.log),
      std::back_inserter(document));
  return render(with_values(document, request.values), format);
}

}  // namespace impex::reports
