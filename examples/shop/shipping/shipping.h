#pragma once

#include <vector>

#include "orders/cart.h"

namespace shop {

class Parcel {
 public:
  bool has_room_for(int grams) const;
  void put(int grams);
  int grams() const { return m_grams; }

 private:
  int m_grams = 0;
  int m_articles = 0;
};

std::vector<Parcel> pack(const Cart& cart);
Cents shipping_cost(const Cart& cart, Cents goods);

}  // namespace shop
