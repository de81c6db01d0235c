#include "pricing/pricing.h"

namespace shop {

static int bulk_percent(int quantity) { return quantity >= 12 ? 10 : 0; }

Cents discount_on(const Item& item) {
  const int percent = bulk_percent(item.quantity);
  if (percent == 0) {
    return 0;
  }
  return percent_of(item.price * item.quantity, percent);
}

int tax_rate(Category category) {
  switch (category) {
    case Category::book:
      return 7;
    case Category::food:
      return 10;
    default:
      return 19;
  }
}

int loyalty_points(Cents total) { return static_cast<int>(total / 100); }

int vouchers_for(int points) {
  if (points < 100) {
    return 0;
  }
  return points / 100;
}

}  // namespace shop
