// Whether one text starts with another. The parameter orders differ.
#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>

bool solve_by_strncmp(const char* text, const char* prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool solve_by_rfind(const std::string& start, const std::string& whole) {
  return whole.rfind(start, 0) != std::string::npos;
}

int solve_by_walking(const char* p, const char* s) {
  while (*p != '\0') {
    if (*p++ != *s++) {
      return 0;
    }
  }
  return 1;
}

bool solve_by_mismatch(std::string_view a, std::string_view b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).second == b.end();
}

bool solve_by_cutting(std::string line, const char* head) {
  line.resize(std::min(line.size(), strlen(head)));
  return line == head;
}

bool miss_whole_text(const std::string& text, const std::string& prefix) {
  return prefix.size() < text.size() && text.compare(0, prefix.size(), prefix) == 0;
}

bool miss_case(const char* text, const char* prefix) {
  return strncasecmp(text, prefix, strlen(prefix)) == 0;
}
