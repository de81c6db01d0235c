#include "core/error.h"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>

namespace impex {

void throw_errno(std::string_view action) {
  const int code = errno;
  const bool disk_is_full = code == ENOSPC || code == EDQUOT;
  throw Error(fmt::format("cannot {}: {}", action, std::generic_category().message(code)),
              disk_is_full ? "Free some disk space and run the command again." : "");
}

}  // namespace impex
