#pragma once

#include <cassert>
#include <vector>

#include "orders/cart.h"

// The same 60 carts every time, from one cheap article to a bulk order.
inline std::vector<shop::Cart> sample_carts() {
  std::vector<shop::Cart> carts(60);
  for (int i = 0; i < 60; ++i) {
    for (int line = 0; line <= i % 3; ++line) {
      const int mix = i * 7 + line * 13;
      carts[i].add({static_cast<shop::Category>(mix % 3), 250 + mix * 37 % 1500,
                    100 + mix * 53 % 700, 1 + mix % 16});
    }
  }
  return carts;
}
