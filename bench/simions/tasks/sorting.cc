// Integers in ascending order.
#include <algorithm>
#include <list>
#include <set>
#include <vector>

void solve_by_insertion(int* a, int n) {
  for (int i = 1; i < n; i++) {
    int key = a[i];
    int j = i;
    for (; j > 0 && a[j - 1] > key; j--) {
      a[j] = a[j - 1];
    }
    a[j] = key;
  }
}

void solve_by_library(std::vector<int>& items) { std::sort(items.begin(), items.end()); }

std::vector<int> solve_by_tree(const std::vector<int>& input) {
  const std::multiset<int> tree(input.begin(), input.end());
  return std::vector<int>(tree.begin(), tree.end());
}

void solve_by_bubbling(size_t count, int numbers[]) {
  bool moved = true;
  while (moved) {
    moved = false;
    for (size_t k = 1; k < count; ++k) {
      if (numbers[k] < numbers[k - 1]) {
        std::swap(numbers[k], numbers[k - 1]);
        moved = true;
      }
    }
  }
}

std::list<int> solve_by_selection(std::list<int> rest) {
  std::list<int> done;
  while (!rest.empty()) {
    done.splice(done.end(), rest, std::min_element(rest.begin(), rest.end()));
  }
  return done;
}

void miss_overflow(int* a, int n) {
  for (int i = 0; i < n; i++) {
    for (int j = i + 1; j < n; j++) {
      if ((int)((unsigned)a[i] - (unsigned)a[j]) > 0) {
        std::swap(a[i], a[j]);
      }
    }
  }
}

void miss_beyond_sixty_four(int* a, int n) { std::sort(a, a + std::min(n, 64)); }
