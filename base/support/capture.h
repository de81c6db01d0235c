#pragma once

#include <cstddef>
#include <string>

#include "base/support/files.h"

namespace impex {

/// A pipe from a child, and a bounded copy of what came through it.
class Capture {
 public:
  explicit Capture(std::size_t limit);

  int our_end() const { return m_ours.get(); }
  Descriptor& childs_end() { return m_childs; }

  /// Reads no more than a pipe can hold, so an endless writer cannot keep us from the clock.
  void drain();
  /// What has come since the last call. Sets `truncated` if its middle is left out.
  std::string take(bool& truncated);

 private:
  void cut_middle_beyond(std::size_t size);

  Descriptor m_ours;
  Descriptor m_childs;
  std::string m_text;
  std::size_t m_half;
  bool m_was_cut = false;
};

}  // namespace impex
