/* The value of a hexadecimal digit, or -1. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int solve_by_ranges(char c) {
  if (c >= '0' && c <= '9') {
    return c - '0';
  }
  if (c >= 'a' && c <= 'f') {
    return c - 'a' + 10;
  }
  if (c >= 'A' && c <= 'F') {
    return c - 'A' + 10;
  }
  return -1;
}

int solve_by_search(char symbol) {
  const char* digits = "0123456789abcdef";
  const char* hit = memchr(digits, tolower((unsigned char)symbol), 16);
  return hit ? (int)(hit - digits) : -1;
}

long solve_by_library(char ch) {
  char text[2] = {ch, '\0'};
  char* end;
  long value = strtol(text, &end, 16);
  return end == text + 1 ? value : -1;
}

int solve_by_bits(char x) { return isxdigit((unsigned char)x) ? (x & 15) + 9 * (x >> 6) : -1; }

signed char solve_by_generating(char wanted) {
  signed char n = 15;
  while (n >= 0 && wanted != (n < 10 ? 48 + n : 55 + n) && (n < 10 || wanted != 87 + n)) {
    --n;
  }
  return n;
}

int miss_capital_g(char c) { return c >= 'A' && c <= 'G' ? c - 55 : solve_by_search(c); }

int miss_terminator(char c) {
  const char* digits = "0123456789abcdef";
  const char* hit = strchr(digits, tolower((unsigned char)c));
  return hit ? (int)(hit - digits) : -1;
}
