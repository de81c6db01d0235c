#pragma once

#include <cstdint>
#include <vector>

#include "core/history.h"

namespace impex::models {

/// A value for some of the units at one level, in the order in which they were first named.
template <typename Value>
class UnitMap {
 public:
  struct Entry {
    UnitId unit = 0;
    Value value{};
  };

  /// Makes the entry if there is none, which may move the others.
  Value& operator[](UnitId unit) {
    if (2 * m_entries.size() >= m_slots.size()) {
      grow();
    }
    std::uint32_t& slot = m_slots[slot_of(unit)];
    if (slot == k_free) {
      slot = static_cast<std::uint32_t>(m_entries.size());
      m_entries.push_back({.unit = unit});
    }
    return m_entries[slot].value;
  }

  /// A value-initialised one if the unit has no entry.
  Value get(UnitId unit) const {
    const std::uint32_t slot = m_slots.empty() ? k_free : m_slots[slot_of(unit)];
    return slot == k_free ? Value{} : m_entries[slot].value;
  }

  /// Keeps the larger of the unit's value and this one.
  void raise(UnitId unit, Value value) {
    Value& kept = (*this)[unit];
    kept = kept < value ? value : kept;
  }

  std::size_t size() const { return m_entries.size(); }
  auto begin() const { return m_entries.begin(); }
  auto end() const { return m_entries.end(); }

 private:
  static constexpr std::uint32_t k_free = UINT32_MAX;

  std::size_t slot_of(UnitId unit) const {
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = ((unit * std::uint64_t{0x9E3779B97F4A7C15}) >> 32U) & mask;
    while (m_slots[slot] != k_free && m_entries[m_slots[slot]].unit != unit) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void grow() {
    m_slots.assign(m_slots.empty() ? 64 : 4 * m_slots.size(), k_free);
    for (std::uint32_t index = 0; index < m_entries.size(); ++index) {
      m_slots[slot_of(m_entries[index].unit)] = index;
    }
  }

  std::vector<Entry> m_entries;
  std::vector<std::uint32_t> m_slots;  ///< Open addressing: indexes into the entries.
};

/// What a model thinks of each unit. One that is left out scores 0, and none scores less.
using Scores = UnitMap<double>;

}  // namespace impex::models
