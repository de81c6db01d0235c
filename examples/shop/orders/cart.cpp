#include "orders/cart.h"

namespace shop {

void Cart::add(const Item& item) {
  if (item.quantity > 0) {
    m_items.push_back(item);
  }
}

Cents Cart::subtotal() const {
  Cents sum = 0;
  for (const Item& item : m_items) {
    sum += item.price * item.quantity;
  }
  return sum;
}

}  // namespace shop
