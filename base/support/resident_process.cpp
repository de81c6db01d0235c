#include "base/support/resident_process.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <utility>

#include <poll.h>
#include <sys/socket.h>

#include "base/support/error.h"
#include "base/support/interrupt.h"
#include "base/support/spawn.h"

namespace impex {

ResidentProcess::ResidentProcess(const Invocation& invocation)
    : m_timeout_seconds(invocation.timeout_seconds), m_output(invocation.output_limit) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("connect to " + invocation.arguments.front());
  }
  m_socket = Descriptor(ends[0]);
  const Descriptor childs_end(ends[1]);
  const int output = m_output.childs_end().get();
  std::packaged_task<pid_t()> start(
      [&] { return spawn(invocation, {childs_end.get(), output, output}); });
  std::future<pid_t> child = start.get_future();
  m_parent = std::jthread(
      [start = std::move(start), release = m_release_of_parent.get_future()]() mutable {
        start();
        release.wait();
      });
  m_child = child.get();
  m_output.childs_end().close();
}

ResidentProcess::~ResidentProcess() {
  if (m_child != 0) {
    ProcessResult ignored;
    end(ignored);
  }
}

bool ResidentProcess::is_running() const { return m_child != 0 && !has_exited(m_child); }

ProcessResult ResidentProcess::do_job() {
  check_interrupt();
  const auto start = std::chrono::steady_clock::now();
  ::send(m_socket.get(), "\n", 1, MSG_NOSIGNAL);
  ProcessResult result;
  std::array<char, 64> answer{};
  bool has_answered = false;
  while (!has_answered && is_running() && !result.timed_out && !interrupt_requested()) {
    std::array<pollfd, 2> events = {pollfd{m_output.our_end(), POLLIN, 0},
                                    pollfd{m_socket.get(), POLLIN, 0}};
    ::poll(events.data(), events.size(), 50);
    m_output.drain();
    const ssize_t size = ::recv(m_socket.get(), answer.data(), answer.size() - 1, MSG_DONTWAIT);
    if (size == 0) {
      m_socket.close();
    }
    has_answered = size > 0;
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.timed_out = !has_answered && m_timeout_seconds > 0 && result.seconds > m_timeout_seconds;
  }
  if (has_answered) {
    result.cpu_seconds = std::strtod(answer.data(), nullptr);
  } else {
    end(result);
  }
  const double earlier = std::exchange(m_cpu_seconds, result.cpu_seconds);
  result.cpu_seconds = std::max(0.0, result.cpu_seconds - earlier);
  check_interrupt();
  result.output = m_output.take(result.truncated);
  return result;
}

void ResidentProcess::end(ProcessResult& result) {
  end_and_reap(std::exchange(m_child, 0), result);
}

}  // namespace impex
