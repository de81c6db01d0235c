// Notes the last component of each path that a test opens or asks about.

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <dirent.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "builders/parts/preload/preload.h"
#include "builders/parts/protocol.h"

namespace impex::builders::preload {
namespace {

std::array<char, PATH_MAX> g_list_path;
std::array<char, PATH_MAX> g_root;
std::array<std::uint64_t, 1024> g_recently_noted;  // By hash, to save writing a name again.
bool g_has_started = false;

void append_name(const char* name, std::size_t size) {
  std::uint64_t hash = size;
  std::array<char, NAME_MAX + 1> entry{};
  for (std::size_t at = 0; at < size && at < NAME_MAX; ++at) {
    entry[at] = name[at];
    hash = scramble(hash + static_cast<unsigned char>(name[at]));
  }
  std::uint64_t& recent = g_recently_noted[hash % g_recently_noted.size()];
  if (__atomic_exchange_n(&recent, hash + 1, __ATOMIC_RELAXED) == hash + 1) {
    return;
  }
  // The list is not kept open, since tests count and close their descriptors.
  const long list = raw_call(SYS_openat, AT_FDCWD, reinterpret_cast<long>(g_list_path.data()),
                             O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (list >= 0) {
    raw_call(SYS_write, list, reinterpret_cast<long>(entry.data()),
             static_cast<long>(std::strlen(entry.data()) + 1));
    raw_call(SYS_close, list);
  }
}

void note_last_component(const char* path) {
  std::size_t end = std::strlen(path);
  while (end > 0 && path[end - 1] == '/') {
    --end;
  }
  std::size_t begin = end;
  while (begin > 0 && path[begin - 1] != '/') {
    --begin;
  }
  append_name(path + begin, end - begin);
}

void start_once() {
  if (!g_has_started) {
    g_has_started = true;
    start_noting(std::getenv(k_run_variable));
  }
}

void note(const char* path) {
  const int error = errno;
  start_once();
  if (path != nullptr && g_list_path[0] != 0 &&
      (path[0] != '/' || std::strncmp(path, g_root.data(), std::strlen(g_root.data())) == 0)) {
    note_last_component(path);
  }
  errno = error;
}

/// The directory's true name, since it may have been reached as "." or through a descriptor.
void note_listing(int descriptor) {
  const int error = errno;
  std::array<char, 32> link;
  std::array<char, PATH_MAX> path;
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
  const long size = raw_call(SYS_readlinkat, AT_FDCWD, reinterpret_cast<long>(link.data()),
                             reinterpret_cast<long>(path.data()), path.size() - 1);
  if (size > 0) {
    path[size] = 0;
    note(path.data());
  }
  errno = error;
}

bool has_mode(int flags) { return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; }

__attribute__((constructor)) void note_program() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel hands it over.
  note(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

}  // namespace

void start_noting(const char* directory) {
  const char* root = std::getenv(k_root_variable);
  if (directory != nullptr && root != nullptr) {
    std::snprintf(g_list_path.data(), g_list_path.size(), "%s/%s", directory, k_opened_list);
    std::snprintf(g_root.data(), g_root.size(), "%s", root);
    // An empty name shows that this library was loaded.
    append_name("", 0);
  }
}

#define IMPEX_OPEN_MODE(flags)   \
  mode_t mode = 0;               \
  if (has_mode(flags)) {         \
    va_list rest;                \
    va_start(rest, flags);       \
    mode = va_arg(rest, mode_t); \
    va_end(rest);                \
  }

#define IMPEX_NOTE_OPEN(name)                                    \
  IMPEX_INTERPOSE(int, name, const char* path, int flags, ...) { \
    IMPEX_OPEN_MODE(flags)                                       \
    note(path);                                                  \
    return IMPEX_NEXT(name)(path, flags, mode);                  \
  }

#define IMPEX_NOTE_OPEN_AT(name)                                             \
  IMPEX_INTERPOSE(int, name, int folder, const char* path, int flags, ...) { \
    IMPEX_OPEN_MODE(flags)                                                   \
    note(path);                                                              \
    return IMPEX_NEXT(name)(folder, path, flags, mode);                      \
  }

// The other functions take at most six integers or pointers, which all travel in registers, so
// passing on that many works for each of them.
#define IMPEX_NOTE_FIRST(name)                                                                  \
  IMPEX_INTERPOSE(void*, name, const char* path, void* b, void* c, void* d, void* e, void* f) { \
    note(path);                                                                                 \
    return IMPEX_NEXT(name)(path, b, c, d, e, f);                                               \
  }

#define IMPEX_NOTE_SECOND(name)                                                                 \
  IMPEX_INTERPOSE(void*, name, void* a, const char* path, void* c, void* d, void* e, void* f) { \
    note(path);                                                                                 \
    return IMPEX_NEXT(name)(a, path, c, d, e, f);                                               \
  }

IMPEX_NOTE_OPEN(open)
IMPEX_NOTE_OPEN(open64)
IMPEX_NOTE_OPEN_AT(openat)
IMPEX_NOTE_OPEN_AT(openat64)
IMPEX_NOTE_FIRST(__open_2)
IMPEX_NOTE_FIRST(__open64_2)
IMPEX_NOTE_FIRST(fopen)
IMPEX_NOTE_FIRST(fopen64)
IMPEX_NOTE_FIRST(freopen)
IMPEX_NOTE_FIRST(freopen64)
IMPEX_NOTE_FIRST(stat)
IMPEX_NOTE_FIRST(stat64)
IMPEX_NOTE_FIRST(lstat)
IMPEX_NOTE_FIRST(lstat64)
IMPEX_NOTE_FIRST(access)
IMPEX_NOTE_FIRST(eaccess)
IMPEX_NOTE_FIRST(readlink)
IMPEX_NOTE_FIRST(chdir)
IMPEX_NOTE_FIRST(scandir)
IMPEX_NOTE_FIRST(scandir64)
IMPEX_NOTE_FIRST(execve)
IMPEX_NOTE_FIRST(execv)
IMPEX_NOTE_FIRST(execvp)
IMPEX_NOTE_SECOND(__openat_2)
IMPEX_NOTE_SECOND(__openat64_2)
IMPEX_NOTE_SECOND(fstatat)
IMPEX_NOTE_SECOND(fstatat64)
IMPEX_NOTE_SECOND(statx)
IMPEX_NOTE_SECOND(faccessat)

IMPEX_INTERPOSE(void*, fdopendir, int descriptor) {
  note_listing(descriptor);
  return IMPEX_NEXT(fdopendir)(descriptor);
}

IMPEX_INTERPOSE(DIR*, opendir, const char* path) {
  note(path);
  DIR* listing = IMPEX_NEXT(opendir)(path);
  if (listing != nullptr) {
    note_listing(dirfd(listing));
  }
  return listing;
}

}  // namespace impex::builders::preload
