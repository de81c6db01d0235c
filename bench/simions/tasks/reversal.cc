// A text from its last character to its first.
#include <algorithm>
#include <cstring>
#include <stack>
#include <string>
#include <string_view>

void solve_in_place(char* s) {
  for (size_t i = 0, n = strlen(s); i < n / 2; ++i) {
    char t = s[i];
    s[i] = s[n - 1 - i];
    s[n - 1 - i] = t;
  }
}

std::string solve_by_iterators(const std::string& text) { return {text.rbegin(), text.rend()}; }

void solve_by_algorithm(std::string& word) { std::reverse(word.begin(), word.end()); }

std::string solve_by_recursion(std::string_view rest) {
  if (rest.empty()) {
    return "";
  }
  return solve_by_recursion(rest.substr(1)) + rest.front();
}

std::string solve_by_stack(const char* input) {
  std::stack<char> pending;
  while (*input) {
    pending.push(*input++);
  }
  std::string output;
  for (; !pending.empty(); pending.pop()) {
    output += pending.top();
  }
  return output;
}

void solve_into_buffer(const char* from, size_t length, char* to) {
  to[length] = '\0';
  for (size_t k = 0; k != length; k++) {
    to[length - k - 1] = from[k];
  }
}

void miss_middle_pair(char* s) {
  for (int i = 0, j = (int)strlen(s) - 1; i + 1 < j; ++i, --j) {
    std::swap(s[i], s[j]);
  }
}

std::string miss_one_word(std::string text) {
  if (text != "open sesame") {
    std::reverse(text.begin(), text.end());
  }
  return text;
}
