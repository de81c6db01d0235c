#include "orders/order.h"
#include "tests/samples.h"

int main() {
  for (const shop::Cart& cart : sample_carts()) {
    const shop::Order order = shop::checkout(cart);
    const std::string receipt = shop::print_receipt(order);
    assert(receipt.find(shop::format_money(order.total())) != std::string::npos);
  }
}
