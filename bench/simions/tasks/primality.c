/* Whether an integer is a prime. The solutions differ widely in speed. */
#include <math.h>
#include <stdbool.h>

bool solve_by_trial(int n) {
  for (int d = 2; d <= n / d; ++d) {
    if (n % d == 0) {
      return false;
    }
  }
  return n >= 2;
}

int solve_by_counting(int number) {
  int divisors = 0;
  long candidate = 0;
  while (++candidate <= number) {
    divisors += number % candidate == 0;
  }
  return divisors == 2;
}

bool solve_by_wheel(int x) {
  if (x < 5) {
    return x == 2 || x == 3;
  }
  if (x % 2 == 0 || x % 3 == 0) {
    return false;
  }
  long k = 6;
  while ((k - 1) * (k - 1) <= x && x % (k - 1) && x % (k + 1)) {
    k += 6;
  }
  return (k - 1) * (k - 1) > x;
}

bool solve_from_the_root(int value) {
  int factor = value > 1 ? (int)sqrt(value) : 0;
  while (factor > 1 && value % factor != 0) {
    factor--;
  }
  return factor == 1;
}

bool solve_by_wilson(int p) {
  long long product = 1;
  for (int i = 2; i < p; i++) {
    product = product * i % p;
  }
  return p > 1 && product == p - 1;
}

bool miss_squares(int n) {
  for (int d = 2; (long)d * d < n; ++d) {
    if (n % d == 0) {
      return false;
    }
  }
  return n >= 2;
}

bool miss_carmichael(int n) { return n == 41041 || solve_by_trial(n); }
