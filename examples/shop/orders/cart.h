#pragma once

#include <vector>

#include "core/money.h"

namespace shop {

enum class Category { book, food, tool };

struct Item {
  Category category;
  Cents price;
  int grams;
  int quantity;
};

class Cart {
 public:
  void add(const Item& item);
  Cents subtotal() const;
  const std::vector<Item>& items() const { return m_items; }

 private:
  std::vector<Item> m_items;
};

}  // namespace shop
