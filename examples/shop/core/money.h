#pragma once

#include <string>

namespace shop {

using Cents = long;

Cents percent_of(Cents amount, int percent);
std::string format_money(Cents amount);

}  // namespace shop
