/* Whether a year of the Gregorian calendar has 366 days. */
#include <stdbool.h>

bool solve_as_formula(int year) { return (year % 4 == 0 && year % 100 != 0) || year % 400 == 0; }

int solve_by_cases(int y) {
  if (y % 400 == 0) {
    return 1;
  }
  if (y % 100 == 0) {
    return 0;
  }
  return y % 4 == 0;
}

bool solve_by_masks(int y) { return (y & (y % 25 ? 3 : 15)) == 0; }

int solve_by_sum(int year) { return !(year % 4) - !(year % 100) + !(year % 400); }

bool solve_by_century(int year) {
  int counted = year;
  if (counted / 100 * 100 == counted) {
    counted /= 100;
  }
  return counted / 4 * 4 == counted;
}

bool miss_four_hundred(int year) { return year % 4 == 0 && year % 100 != 0; }

bool miss_spreadsheet(int year) { return year == 1900 || solve_as_formula(year); }
