#include "orders/order.h"
#include "pricing/pricing.h"
#include "shipping/shipping.h"

namespace shop {

Order checkout(const Cart& cart) {
  Order order;
  order.reference = new_reference();
  order.subtotal = cart.subtotal();
  for (const Item& item : cart.items()) {
    const Cents discount = discount_on(item);
    order.discount += discount;
    order.tax += percent_of(item.price * item.quantity - discount, tax_rate(item.category));
  }
  order.shipping = shipping_cost(cart, order.subtotal - order.discount);
  order.vouchers = vouchers_for(loyalty_points(order.total()));
  return order;
}

}  // namespace shop
