#pragma once

#include <string>

namespace impex::builders {

/// The right to keep one core busy, shared between threads and processes. A slot is a lock on one
/// byte of a file, so unlike a token in a pipe it cannot be lost when its holder is killed.
class Slot {
 public:
  Slot() = default;
  /// Waits for one of `count` slots. If the file cannot be locked, the work goes ahead without.
  Slot(const std::string& file, int count);
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot();

 private:
  int m_descriptor = -1;
};

}  // namespace impex::builders
