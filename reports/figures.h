#pragma once

#include <cstddef>
#include <string>

#include "core/history.h"

namespace impex::reports {

/// "75%". Only what is certain reads "0%" or "100%"; what is nearly so reads "<1%" or ">99%".
std::string percent(double share);

/// "3 (75%)", or "-" when the whole is 0.
std::string count_and_share(std::size_t part, std::size_t whole);

/// With enough digits for a program to go on from.
std::string precise(double value);

/// "1 class", "2 classes".
std::string count_of_units(std::size_t count, Level level);

std::string plural_of(Level level);

}  // namespace impex::reports
