#include "base/support/capture.h"

#include <array>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "base/support/error.h"

namespace impex {

Capture::Capture(std::size_t limit) : m_half(limit / 2) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw_errno("create a pipe");
  }
  m_ours = Descriptor(ends[0]);
  m_childs = Descriptor(ends[1]);
  ::fcntl(m_ours.get(), F_SETFL, O_NONBLOCK);
}

void Capture::drain() {
  std::array<char, 65536> buffer;
  for (int reads = 0; reads < 16 && m_ours.is_open(); ++reads) {
    const ssize_t count = ::read(m_ours.get(), buffer.data(), buffer.size());
    if (count < 0) {
      break;
    }
    if (count == 0) {
      m_ours.close();
    }
    m_text.append(buffer.data(), static_cast<std::size_t>(count));
    cut_middle_beyond(3 * m_half);
  }
}

std::string Capture::take(bool& truncated) {
  drain();
  cut_middle_beyond(m_was_cut ? 0 : 2 * m_half);
  if (std::exchange(m_was_cut, false)) {
    m_text.insert(m_half, "\n[...]\n");
    truncated = true;
  }
  return std::exchange(m_text, {});
}

void Capture::cut_middle_beyond(std::size_t size) {
  if (m_text.size() > size) {
    m_text.erase(m_half, m_text.size() - 2 * m_half);
    m_was_cut = true;
  }
}

}  // namespace impex
