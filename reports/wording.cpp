#include "reports/wording.h"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "core/text.h"

namespace impex::reports {

std::string date_of(std::int64_t time) {
  const std::time_t seconds = time;
  std::tm day{};
  if (gmtime_r(&seconds, &day) == nullptr) {
    return "unknown";
  }
  return fmt::format("{:04}-{:02}-{:02}", day.tm_year + 1900L, day.tm_mon + 1, day.tm_mday);
}

std::string describe_commit(const Commit& commit) {
  return fmt::format("{} {}", short_id(commit.id), commit.subject);
}

std::string list_some(std::span<const std::string> names, std::size_t limit) {
  const std::size_t shown = std::min(limit, names.size());
  std::string list = fmt::format("{}", fmt::join(names.first(shown), ", "));
  if (shown < names.size()) {
    list += fmt::format(" and {} more", names.size() - shown);
  }
  return list;
}

}  // namespace impex::reports
