// How many elements are less than a limit.
#include <algorithm>
#include <numeric>
#include <vector>

int solve_by_loop(const std::vector<int>& values, int limit) {
  int count = 0;
  for (int value : values) {
    if (value < limit) {
      ++count;
    }
  }
  return count;
}

long solve_by_algorithm(int bound, const std::vector<int>& v) {
  return std::count_if(v.begin(), v.end(), [bound](int x) { return bound > x; });
}

size_t solve_by_sorting(std::vector<int> copy, int key) {
  std::sort(copy.begin(), copy.end());
  return std::lower_bound(copy.begin(), copy.end(), key) - copy.begin();
}

size_t solve_by_pointer(const int* data, size_t size, int threshold) {
  size_t rest = size;
  for (size_t i = 0; i < size; i++) {
    rest -= data[i] >= threshold;
  }
  return rest;
}

int solve_by_range(const int* first, const int* last, int top) {
  return first == last ? 0 : (*first < top) + solve_by_range(first + 1, last, top);
}

class Samples {
 public:
  int solve_as_member(int ceiling) const {
    return std::accumulate(m_samples.begin(), m_samples.end(), 0,
                           [=](int sum, int sample) { return sample < ceiling ? sum + 1 : sum; });
  }

 private:
  std::vector<int> m_samples;
};

int miss_or_equal(const std::vector<int>& values, int limit) {
  int count = 0;
  for (int value : values) {
    if (value <= limit) {
      ++count;
    }
  }
  return count;
}

int miss_sentinel(const int* a, int n, int limit) {
  int count = 0;
  for (int i = 0; i < n && a[i] != -99999; ++i) {
    count += a[i] < limit;
  }
  return count;
}
