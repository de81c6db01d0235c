#include "shipping/shipping.h"

namespace shop {

static bool ships_free(Cents goods) { return goods >= 15000; }

static Cents parcel_rate(const Parcel& parcel) {
  if (parcel.grams() <= 2000) {
    return 390;
  }
  return 590;
}

Cents shipping_cost(const Cart& cart, Cents goods) {
  if (ships_free(goods)) {
    return 0;
  }
  Cents cost = 0;
  for (const Parcel& parcel : pack(cart)) {
    cost += parcel_rate(parcel);
  }
  return cost;
}

}  // namespace shop
