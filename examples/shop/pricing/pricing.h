#pragma once

#include "orders/cart.h"

namespace shop {

Cents discount_on(const Item& item);
int tax_rate(Category category);
int loyalty_points(Cents total);
int vouchers_for(int points);

}  // namespace shop
