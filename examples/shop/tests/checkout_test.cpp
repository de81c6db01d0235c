#include "orders/order.h"
#include "tests/samples.h"

int main() {
  for (const shop::Cart& cart : sample_carts()) {
    const shop::Order order = shop::checkout(cart);
    assert(order.discount < order.subtotal);
    assert(order.total() > 0);
  }
}
