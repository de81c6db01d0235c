#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace impex::models {

/// Many short, sorted lists in one array. A vector for each would cost a query on a large project
/// more than answering it does.
template <typename T>
class ListTable {
 public:
  ListTable() = default;
  explicit ListTable(std::size_t lists) : m_lists(lists) {}

  /// Valid until the next insertion.
  std::span<const T> operator[](std::size_t list) const {
    return std::span(m_items).subspan(m_lists[list].start, m_lists[list].size);
  }

  void insert(std::size_t index, T item) {
    List& list = m_lists[index];
    if (list.size == list.room) {
      move_to_more_room(list);
    }
    const auto first = m_items.begin() + list.start;
    auto place = first + list.size++;
    for (; place != first && item < place[-1]; --place) {
      *place = place[-1];
    }
    *place = item;
  }

  /// Removes one occurrence, which must be there.
  void erase(std::size_t index, T item) {
    List& list = m_lists[index];
    const auto first = m_items.begin() + list.start;
    const auto last = first + list.size--;
    std::shift_left(std::lower_bound(first, last, item), last, 1);
  }

 private:
  struct List {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::uint32_t room = 0;
  };

  /// The old place is not used again. With doubling, that wastes less than half of the array.
  void move_to_more_room(List& list) {
    const auto start = static_cast<std::uint32_t>(m_items.size());
    list.room = std::max(2U, 2 * list.room);
    m_items.resize(start + list.room);
    std::copy_n(m_items.begin() + list.start, list.size, m_items.begin() + start);
    list.start = start;
  }

  std::vector<List> m_lists;
  std::vector<T> m_items;
};

}  // namespace impex::models
