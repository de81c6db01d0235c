#include "shipping/shipping.h"

namespace shop {

bool Parcel::has_room_for(int grams) const { return m_grams + grams <= 3000; }

void Parcel::put(int grams) {
  m_grams += grams;
  ++m_articles;
}

std::vector<Parcel> pack(const Cart& cart) {
  std::vector<Parcel> parcels;
  for (const Item& item : cart.items()) {
    for (int i = 0; i < item.quantity; ++i) {
      if (parcels.empty() || !parcels.back().has_room_for(item.grams)) {
        parcels.emplace_back();
      }
      parcels.back().put(item.grams);
    }
  }
  return parcels;
}

}  // namespace shop
