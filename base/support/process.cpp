#include "base/support/process.h"

#include <algorithm>
#include <array>
#include <chrono>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/support/capture.h"
#include "base/support/error.h"
#include "base/support/files.h"
#include "base/support/interrupt.h"
#include "base/support/spawn.h"
#include "base/support/text.h"

namespace impex {
namespace {

Descriptor file_holding(std::string_view input) {
  Descriptor file(input.empty() ? ::open("/dev/null", O_RDONLY | O_CLOEXEC)
                                : ::memfd_create("input", MFD_CLOEXEC));
  if (!file.is_open()) {
    throw_errno("prepare a program's input");
  }
  write_all(file, input, "a program's input");
  ::lseek(file.get(), 0, SEEK_SET);
  return file;
}

}  // namespace

ProcessResult run_process(const Invocation& invocation) {
  check_interrupt();
  Capture output(invocation.output_limit);
  Capture errors(invocation.output_limit);
  const auto start = std::chrono::steady_clock::now();
  const pid_t child =
      spawn(invocation, {file_holding(invocation.input).get(), output.childs_end().get(),
                         (invocation.merge_errors ? output : errors).childs_end().get()});
  output.childs_end().close();
  errors.childs_end().close();

  // The pipes cannot tell us when it ends: a grandchild may hold them open.
  const Descriptor exit_signal(static_cast<int>(::syscall(SYS_pidfd_open, child, 0)));
  ProcessResult result;
  while (!has_exited(child) && !result.timed_out && !interrupt_requested()) {
    std::array<pollfd, 3> events = {pollfd{output.our_end(), POLLIN, 0},
                                    pollfd{errors.our_end(), POLLIN, 0},
                                    pollfd{exit_signal.get(), POLLIN, 0}};
    ::poll(events.data(), events.size(), exit_signal.is_open() ? 50 : 2);
    output.drain();
    errors.drain();
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.timed_out = invocation.timeout_seconds > 0 &&
                       result.seconds > invocation.timeout_seconds && !has_exited(child);
  }
  end_and_reap(child, result);
  check_interrupt();
  result.output = output.take(result.truncated);
  result.errors = errors.take(result.truncated);
  return result;
}

std::optional<fs::path> find_program(std::string_view name) {
  const auto is_program = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string_view::npos) {
    return is_program(name) ? std::optional<fs::path>(name) : std::nullopt;
  }
  const char* search_path = std::getenv("PATH");
  for (const fs::path directory : split(search_path != nullptr ? search_path : "", ':')) {
    if (!directory.empty() && is_program(directory / name)) {
      return directory / name;
    }
  }
  return std::nullopt;
}

int available_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

}  // namespace impex
