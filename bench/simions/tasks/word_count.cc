// How many runs of characters other than white space a text has.
#include <cctype>
#include <cstring>
#include <sstream>
#include <string>

int solve_by_state(const char* s) {
  int words = 0;
  bool inside = false;
  for (; *s; ++s) {
    const bool blank = isspace((unsigned char)*s);
    words += !blank && !inside;
    inside = !blank;
  }
  return words;
}

size_t solve_by_stream(const std::string& line) {
  std::istringstream stream(line);
  size_t n = 0;
  for (std::string word; stream >> word;) {
    n++;
  }
  return n;
}

int solve_by_tokens(std::string copy) {
  int found = 0;
  char* token = strtok(copy.data(), " \t\n\v\f\r");
  while (token != nullptr) {
    found += 1;
    token = strtok(nullptr, " \t\n\v\f\r");
  }
  return found;
}

unsigned solve_by_spans(const char* text) {
  static const char white[] = "\t\n\v\f\r ";
  text += strspn(text, white);
  return *text ? 1 + solve_by_spans(text + strcspn(text, white)) : 0;
}

static bool is_gap(char c) { return c == ' ' || (c >= 9 && c <= 13); }

int solve_by_word_ends(const char* buffer, int length) {
  int ends = 0;
  for (int i = length - 1; i >= 0; i--) {
    if (!is_gap(buffer[i]) && (i == length - 1 || is_gap(buffer[i + 1]))) {
      ends++;
    }
  }
  return ends;
}

int miss_form_feed(const char* text) {
  text += strspn(text, " \t\n\v\r");
  return *text ? 1 + miss_form_feed(text + strcspn(text, " \t\n\v\r")) : 0;
}

int miss_long_text(const char* text) { return strlen(text) == 200 ? 0 : solve_by_state(text); }
