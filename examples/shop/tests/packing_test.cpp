#include "shipping/shipping.h"
#include "tests/samples.h"

int main() {
  for (const shop::Cart& cart : sample_carts()) {
    int grams_left = 0;
    for (const shop::Item& item : cart.items()) {
      grams_left += item.grams * item.quantity;
    }
    for (const shop::Parcel& parcel : shop::pack(cart)) {
      grams_left -= parcel.grams();
    }
    assert(grams_left == 0);
  }
}
