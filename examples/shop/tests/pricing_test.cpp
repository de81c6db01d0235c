#include "pricing/pricing.h"

#include <cassert>

int main() {
  shop::Cents previous = 0;
  for (int quantity = 1; quantity <= 20; ++quantity) {
    const shop::Cents discount = shop::discount_on({shop::Category::tool, 999, 200, quantity});
    assert(discount >= previous);
    previous = discount;
  }
}
