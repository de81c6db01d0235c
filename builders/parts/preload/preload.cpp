#include "builders/parts/preload/preload.h"

#include <cstdlib>

#include <dlfcn.h>
#include <unistd.h>

#include "builders/parts/protocol.h"

namespace impex::builders::preload {

// The linker marks the ends of the section that IMPEX_INTERPOSE fills.
extern NextFunction g_first_function __asm__("__start_impex_next");
extern NextFunction g_end_of_functions __asm__("__stop_impex_next");

void* address_of(const NextFunction& function) {
  static bool has_looked = false;
  if (!has_looked) {
    has_looked = true;
    for (NextFunction* next = &g_first_function; next < &g_end_of_functions; ++next) {
      next->address = dlsym(RTLD_NEXT, next->name);
    }
  }
  return function.address;
}

std::uint64_t run_seed() {
  static long known = -1;
  long seed = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (seed < 0 && environ != nullptr) {
    const char* text = std::getenv(k_seed_variable);
    seed = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
    __atomic_store_n(&known, seed, __ATOMIC_RELAXED);
  }
  return seed < 0 ? 0 : static_cast<std::uint64_t>(seed);
}

}  // namespace impex::builders::preload
