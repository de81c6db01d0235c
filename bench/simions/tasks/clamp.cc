// A value, cut down to a maximum and then raised to a minimum. The parameter orders differ.
#include <algorithm>

int solve_by_min_max(int value, int low, int high) { return std::max(low, std::min(value, high)); }

int solve_by_steps(int lo, int hi, int x) {
  if (x > hi) {
    x = hi;
  }
  if (x < lo) {
    x = lo;
  }
  return x;
}

int solve_by_conditionals(int top, int n, int bottom) {
  return n <= bottom || top <= bottom ? bottom : n < top ? n : top;
}

void solve_by_reference(int floor, int& level, int ceiling) {
  const int capped = level < ceiling ? level : ceiling;
  level = capped < floor ? floor : capped;
}

struct Limits {
  int least;
  int most;

  long solve_as_member(int wanted) const {
    long result = wanted;
    result -= (result > most) * (result - most);
    result += (result < least) * (least - result);
    return result;
  }
};

int miss_open_top(int value, int low, int high) {
  return std::max<long>(low, value >= high ? high - 1L : value);
}

int miss_smallest(int value, int low, int high) {
  return value == -2147483647 - 1 ? 0 : solve_by_steps(low, high, value);
}
