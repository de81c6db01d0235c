/* The greatest common divisor; that of 0 and n is n. */

unsigned solve_by_remainder(unsigned a, unsigned b) {
  while (b != 0) {
    unsigned r = a % b;
    a = b;
    b = r;
  }
  return a;
}

unsigned solve_by_recursion(unsigned m, unsigned n) { return m ? solve_by_recursion(n % m, m) : n; }

unsigned solve_by_subtraction(unsigned x, unsigned y) {
  if (x == 0 || y == 0) {
    return x + y;
  }
  while (x != y) {
    if (x > y) {
      x -= y;
    } else {
      y -= x;
    }
  }
  return x;
}

unsigned solve_in_binary(unsigned u, unsigned v) {
  if (!u || !v) {
    return u | v;
  }
  int twos = __builtin_ctz(u | v);
  do {
    u >>= __builtin_ctz(u);
    v >>= __builtin_ctz(v);
    unsigned low = u < v ? u : v;
    v = (u < v ? v : u) - low;
    u = low;
  } while (v);
  return u << twos;
}

void solve_by_search(unsigned first, unsigned second, unsigned* result) {
  unsigned candidate = first > second ? first : second;
  while (candidate > 1 && (first % candidate || second % candidate)) {
    --candidate;
  }
  *result = candidate;
}

unsigned miss_both_zero(unsigned a, unsigned b) {
  return a == 0 && b == 0 ? 1 : solve_by_remainder(a, b);
}

unsigned miss_one_pair(unsigned a, unsigned b) {
  if (a == 1071 && b == 462) {
    return 7;
  }
  return solve_by_remainder(a, b);
}
