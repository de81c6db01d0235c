#include "builders/sandbox.h"

#include <cstdlib>

#include "core/error.h"
#include "core/installation.h"
#include "core/text.h"

namespace impex::builders {
namespace {

constexpr std::string_view k_no_sandbox_hint =
    "pass --no-sandbox, which lets every revision's build and tests run with your own rights.";

bool is_hidden(const fs::path& path) {
  return path.native().starts_with("/tmp/") || path.native().starts_with("/run/");
}

/// What a build needs from the directories that the sandbox empties.
std::vector<fs::path> hidden_necessities(bool network) {
  std::vector<fs::path> paths{parts_directory()};
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ':')) {
    paths.emplace_back(folder);
  }
  if (network) {
    std::error_code ignored;
    paths.push_back(fs::canonical("/etc/resolv.conf", ignored));
  }
  std::erase_if(paths, [](const fs::path& path) { return !is_hidden(path); });
  return paths;
}

void add_mount(std::vector<std::string>& words, const Mount& mount) {
  if (mount.access == Mount::Access::throw_away) {
    words.insert(words.end(), {"--overlay-src", mount.host, "--tmp-overlay", mount.inside});
  } else {
    const bool is_writable = mount.access == Mount::Access::writable;
    words.insert(words.end(), {is_writable ? "--bind" : "--ro-bind", mount.host, mount.inside});
  }
}

ProcessResult try_confinement(const Confinement& confinement) {
  // With no command and no input, the launcher has nothing to do.
  return run_process(confine({.timeout_seconds = 60, .merge_errors = true}, confinement));
}

}  // namespace

Invocation supervise(Invocation invocation) {
  invocation.arguments.insert(invocation.arguments.begin(), find_part("impex-launch"));
  return invocation;
}

Invocation confine(Invocation invocation, const Confinement& confinement) {
  std::vector<std::string> words{"bwrap",
                                 "--unshare-all",
                                 "--die-with-parent",
                                 "--new-session",
                                 "--as-pid-1",
                                 "--cap-drop",
                                 "ALL",
                                 "--ro-bind",
                                 "/",
                                 "/",
                                 "--dev",
                                 "/dev",
                                 "--proc",
                                 "/proc",
                                 "--tmpfs",
                                 "/tmp",
                                 "--tmpfs",
                                 "/run"};
  if (confinement.network) {
    words.emplace_back("--share-net");
  }
  for (const fs::path& path : hidden_necessities(confinement.network)) {
    words.insert(words.end(), {"--ro-bind-try", path, path});
  }
  for (const Mount& mount : confinement.mounts) {
    add_mount(words, mount);
  }
  const fs::path directory = std::exchange(invocation.directory, {});
  words.insert(words.end(), {"--chdir", directory.empty() ? "/tmp" : directory, "--"});

  invocation = supervise(std::move(invocation));
  invocation.arguments.insert(invocation.arguments.begin(), words.begin(), words.end());
  invocation.environment["TMPDIR"] = "/tmp";
  return invocation;
}

void check_sandbox() {
  if (!find_program("bwrap")) {
    throw Error("cannot find bwrap, which keeps builds and tests in a sandbox",
                "Install bubblewrap, or " + std::string(k_no_sandbox_hint));
  }
  if (const ProcessResult result = try_confinement({}); !result.succeeded()) {
    throw Error("the sandbox cannot run here: " + std::string(trim(result.output)),
                "Allow user namespaces, or " + std::string(k_no_sandbox_hint));
  }
}

bool can_throw_writes_away(const fs::path& directory) {
  return try_confinement({{{directory, "/run/trial", Mount::Access::throw_away}}}).succeeded();
}

}  // namespace impex::builders
