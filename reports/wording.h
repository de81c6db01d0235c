#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "core/revision.h"

// Phrases that several reports share.

namespace impex::reports {

/// "2024-03-01", in UTC.
std::string date_of(std::int64_t time);

/// The short id and the subject.
std::string describe_commit(const Commit& commit);

/// "a, b, c and 4 more".
std::string list_some(std::span<const std::string> names, std::size_t limit);

}  // namespace impex::reports
