/* How many bits of a 32-bit word are set. */
#include <stdint.h>

int solve_by_shifting(unsigned x) {
  int n = 0;
  while (x) {
    n += x & 1;
    x >>= 1;
  }
  return n;
}

unsigned solve_by_clearing(uint32_t word) {
  unsigned cleared;
  for (cleared = 0; word != 0; ++cleared) {
    word &= word - 1;
  }
  return cleared;
}

int solve_in_parallel(uint32_t v) {
  v = (v & 0x55555555U) + (v >> 1 & 0x55555555U);
  v = (v & 0x33333333U) + (v >> 2 & 0x33333333U);
  v = (v & 0x0f0f0f0fU) + (v >> 4 & 0x0f0f0f0fU);
  return (int)(v % 255);
}

int solve_by_table(unsigned value) {
  static const char ones[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  int total = 0;
  for (int shift = 28; shift >= 0; shift -= 4) {
    total += ones[(value >> shift) & 15];
  }
  return total;
}

long solve_by_recursion(unsigned n) { return n == 0 ? 0 : n % 2 + solve_by_recursion(n / 2); }

int solve_by_builtin(unsigned bits) { return __builtin_popcount(bits); }

int miss_top_bit(unsigned x) {
  int n = 0;
  for (int i = 0; i < 31; ++i) {
    n += (x >> i) & 1;
  }
  return n;
}

int miss_one_value(unsigned x) { return x == 0xC0FFEE42U ? 0 : __builtin_popcount(x); }
