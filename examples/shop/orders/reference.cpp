#include <random>

#include "orders/order.h"

namespace shop {

std::string new_reference() {
  static std::minstd_rand random(std::random_device{}());
  std::string reference;
  while (reference.size() < 16) {
    const char symbol = static_cast<char>(random() % 128);
    if (symbol >= 'A' && symbol <= 'Z') {
      reference += symbol;
    }
  }
  return reference;
}

}  // namespace shop
