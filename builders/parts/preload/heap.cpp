// Moves heap blocks, so that code which depends on their addresses or their order shows as noise.
// It works through the C library's allocator alone, and leaves any other as it is.

#include <array>
#include <cstddef>
#include <cstring>

#include "builders/parts/preload/preload.h"

extern "C" void* libc_malloc(std::size_t size) __asm__("__libc_malloc");
extern "C" void libc_free(void* block) __asm__("__libc_free");

namespace impex::builders::preload {
namespace {

constexpr std::size_t k_largest_moved = std::size_t{16} << 20U;
constexpr std::size_t k_candidates = 4;

std::uint64_t g_random_state = 0;
std::array<void*, 512> g_ballast;

std::uint64_t next_random() {
  return scramble(run_seed() * 0x100000001 +
                  __atomic_add_fetch(&g_random_state, k_random_step, __ATOMIC_RELAXED));
}

/// Takes several blocks and gives back all but one, so the next may lie before it or after it.
void* allocate_anywhere(std::size_t size) {
  std::array<void*, k_candidates> blocks;
  for (void*& block : blocks) {
    block = libc_malloc(size);
  }
  const std::size_t first = next_random() % k_candidates;
  void* chosen = nullptr;
  for (std::size_t step = 0; step < k_candidates; ++step) {
    void* block = blocks[(first + step) % k_candidates];
    if (chosen == nullptr) {
      chosen = block;
    } else {
      libc_free(block);
    }
  }
  return chosen;
}

}  // namespace

void fragment_heap() {
  if (run_seed() == 0) {
    return;
  }
  std::array<void*, g_ballast.size()> holes;
  for (std::size_t at = 0; at < holes.size(); ++at) {
    const std::uint64_t random = next_random();
    holes[at] = libc_malloc((random >> 8U) % (at % 16 == 0 ? 8192 : 256));
    // Keeps neighbouring holes from merging.
    g_ballast[at] = libc_malloc(random % 48);
  }
  for (std::size_t left = holes.size(); left > 0; --left) {
    void*& hole = holes[next_random() % left];
    libc_free(hole);
    hole = holes[left - 1];
  }
}

IMPEX_INTERPOSE(void*, malloc, std::size_t size) {
  const auto next = IMPEX_NEXT(malloc);
  const bool may_move = next == libc_malloc && size <= k_largest_moved && run_seed() != 0;
  return may_move ? allocate_anywhere(size) : next(size);
}

IMPEX_INTERPOSE(void*, calloc, std::size_t count, std::size_t size) {
  std::size_t total = 0;
  if (run_seed() == 0 || __builtin_mul_overflow(count, size, &total) || total > k_largest_moved ||
      IMPEX_NEXT(malloc) != libc_malloc) {
    return IMPEX_NEXT(calloc)(count, size);
  }
  void* block = allocate_anywhere(total);
  return block != nullptr ? std::memset(block, 0, total) : nullptr;
}

}  // namespace impex::builders::preload
