#include "base/support/spawn.h"

#include <algorithm>
#include <cerrno>
#include <csignal>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/support/error.h"

namespace impex {
namespace {

std::vector<std::string> environment_of(const Invocation& invocation) {
  std::vector<std::string> entries;
  for (char** entry = environ; invocation.inherit_environment && *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!invocation.environment.contains(text.substr(0, text.find('=')))) {
      entries.push_back(text);
    }
  }
  for (const auto& [name, value] : invocation.environment) {
    entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
}

}  // namespace

pid_t spawn(const Invocation& invocation, const std::array<int, 3>& standard_streams) {
  std::vector<std::string> arguments = invocation.arguments;
  std::vector<std::string> environment = environment_of(invocation);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, standard_streams.at(stream), stream);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!invocation.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, invocation.directory.c_str());
  }

  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments.at(0).c_str(), &actions, &attributes,
                   null_terminated(arguments).data(), null_terminated(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    errno = failure;
    throw_errno("run " + arguments.front());
  }
  return child;
}

bool has_exited(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

void end_and_reap(pid_t child, ProcessResult& result) {
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);
  int status = 0;
  rusage usage{};
  while (::wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  result.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  result.cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
  result.peak_memory_kib = usage.ru_maxrss;
}

}  // namespace impex
