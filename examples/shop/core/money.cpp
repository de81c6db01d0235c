#include "core/money.h"

namespace shop {

Cents percent_of(Cents amount, int percent) { return (amount * percent + 50) / 100; }

std::string format_money(Cents amount) {
  if (amount < 0) {
    return "-" + format_money(-amount);
  }
  return std::to_string(amount / 100) + "." + std::to_string(100 + amount % 100).substr(1);
}

}  // namespace shop
