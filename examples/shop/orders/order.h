#pragma once

#include <string>

#include "orders/cart.h"

namespace shop {

struct Order {
  std::string reference;
  Cents subtotal = 0;
  Cents discount = 0;
  Cents tax = 0;
  Cents shipping = 0;
  int vouchers = 0;

  Cents total() const { return subtotal - discount + tax + shipping; }
};

Order checkout(const Cart& cart);
std::string new_reference();
std::string print_receipt(const Order& order);

}  // namespace shop
