#pragma once

#include <future>
#include <thread>

#include <sys/types.h>

#include "base/support/capture.h"
#include "base/support/process.h"

namespace impex {

/// A program that stays between jobs. Its standard input is a socket, on which each byte asks for
/// a job. It answers there with the CPU seconds that it has used since it started, or else ends.
class ResidentProcess {
 public:
  /// The time limit and the limit of output are for each job. Errors go to the output.
  explicit ResidentProcess(const Invocation& invocation);
  ResidentProcess(const ResidentProcess&) = delete;
  ResidentProcess& operator=(const ResidentProcess&) = delete;
  ~ResidentProcess();

  bool is_running() const;

  /// An answer counts as the exit code 0. Without one, the program is gone afterwards, and this
  /// must not be called again. Throws Interrupted after Ctrl-C.
  ProcessResult do_job();

 private:
  void end(ProcessResult& result);

  double m_timeout_seconds;
  Capture m_output;
  Descriptor m_socket;
  pid_t m_child = 0;
  double m_cpu_seconds = 0;
  /// A sandbox dies with the thread that started it, so it has one of its own.
  std::jthread m_parent;
  std::promise<void> m_release_of_parent;  ///< Its end releases that thread, just before the join.
};

}  // namespace impex
