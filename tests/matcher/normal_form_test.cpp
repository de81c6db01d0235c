#include <gtest/gtest.h>

#include "tests/matcher/sources.h"

namespace impex::matcher {
namespace {

constexpr std::string_view k_prelude = R"(
#define N 10
#define SUM 1 + 2
#define SKIP_ODD(x) if ((x) % 2) continue
#define SWAP(x, y) t = x; x = y; y = t
#define SHOW(x) puts(#x)
#define TWICE_A (a * 2)
typedef unsigned long Size;
struct Point { int x; Money price; };
int total; Money balance; volatile int port;
int next() { return total++; }
)";

using Bodies = std::vector<std::pair<std::string, std::string>>;

MatchKind kind_of(const std::pair<std::string, std::string>& bodies, const std::string& path) {
  const auto program = [&](const std::string& body) {
    return program_of({{path, std::string(k_prelude) +
                                  "int f(int a, int b, Money m, Point* p) {\n" + body + "\n}"}});
  };
  return match(program(bodies.first), program(bodies.second)).matches.back().kind;
}

void expect_kind(MatchKind kind, const Bodies& cases, const std::string& path = "a.cpp") {
  for (const auto& bodies : cases) {
    EXPECT_EQ(kind_of(bodies, path), kind) << bodies.first << "\n" << bodies.second;
  }
}

TEST(NormalForm, SeesThroughRefactorings) {
  expect_kind(
      MatchKind::refactored,
      {{"int x = a; return x;", "int y = a; return y;"},
       {"Lock guard(m); use(guard);", "Lock held(m); use(held);"},
       {"each([&](int x) { int y = x; g(y); });", "each([&](int u) { int v = u; g(v); });"},
       {"for (int i = 0; i < a; i++) g(i);", "int i = 0; while (i < a) { g(i); i++; }"},
       {"int i; for (i = 0; i < N; ++i) { g(i); } h();",
        "int j = 0; while (N > j) { g(j); j = j + 1; } h();"},
       {"for (int i = 0; i < a; i++) g(i); for (int i = 0; i < b; i++) h(i);",
        "for (int i = 0; i < a; i++) g(i); for (int k = 0; k < b; k++) h(k);"},
       {"for (Size i = 0; i < a; i++) { Text s; g(s); } h();",
        "Size i = 0; while (i < a) { Text s; g(s); i += 1; } h();"},
       {"for (; a; a--) { while (b) { continue; } }", "while (a) { while (b) { continue; } a--; }"},
       {"for (;;) { if (g()) continue; }", "while (true) { if (g()) continue; }"},
       {"return a + 1 <= p->x;", "return p->x >= a + 1;"},
       {"total++; p->x--;", "total = total + 1; p->x = p->x - 1;"},
       {"a -= b - 1; a <<= 2;", "a = a - (b - 1); a = a << 2;"},
       {"a += next();", "a = a + next();"},
       {"std::vector<int> v; a += v[b]; return b < v.size();",
        "std::vector<int> v; a = a + v[b]; return v.size() > b;"},
       {"if (a) g(); else if (b) h(); else k();", "if (a) { g(); } else { if (b) h(); else k(); }"},
       {"int x = 1, *y = &a; return x;", "int x; int *y; x = 1; y = &a; return x;"},
       {"for (; a; a--) {\n#if A\nb++;\n#endif\n}", "while (a) {\n#if A\nb += 1;\n#endif\na--; }"},
       {"Text s, t; use(s, t);", "Text s; Text t; use(s, t);"},
       {"int x = a;\n#if A\ng(x);\n#endif", "int y = a;\n#if A\ng(y);\n#endif"}});
}

TEST(NormalForm, KnowsThatCHasNoOverloading) {
  const Bodies cases = {{"m->n++; return a < strlen(s);", "m->n += 1; return strlen(s) > a;"},
                        {"m += unknown;", "m = m + unknown;"}};
  expect_kind(MatchKind::refactored, cases, "a.c");
  expect_kind(MatchKind::modified, cases, "a.cpp");
}

TEST(NormalForm, KeepsOperatorsThatMayBeOverloaded) {
  expect_kind(MatchKind::modified, {{"return m < balance;", "return balance > m;"},
                                    {"m++;", "++m;"},
                                    {"balance += 1;", "balance = balance + 1;"},
                                    {"a += p->price;", "a = a + p->price;"},
                                    {"return a < 10ms;", "return 10ms > a;"},
                                    {"Money x = m; use(x);", "Money x; x = m; use(x);"}});
}

TEST(NormalForm, KeepsWhatChangesBehaviour) {
  const Bodies cases = {
      {"return a - b;", "return b - a;"},
      {"return a < b;", "return b < a;"},
      {"return a < b;", "return b >= a;"},
      {"return g(a);", "return h(a);"},
      {"a -= b;", "a = b - a;"},
      {"a *= b + 1;", "a = a * b + 1;"},
      {"a -= b - 1;", "a = a - b - 1;"},
      {"return a++;", "return a = a + 1;"},
      {"q[a++] += 1;", "q[a++] = q[a++] + 1;"},
      {"total += next();", "total = total + next();"},
      {"return next() < total;", "return total > next();"},
      {"return a < b > 1;", "return 1 < a < b;"},
      {"port++;", "port = port + 1;"},
      {"for (; a; a--) { if (b) continue; g(); }", "while (a) { if (b) continue; g(); a--; }"},
      {"for (; a; a--) { switch (b) { case 1: continue; } }",
       "while (a) { switch (b) { case 1: continue; } a--; }"},
      {"for (; a; a--) { int a = 7; g(a); }", "while (a) { int a = 7; g(a); a--; }"},
      {"if (a) if (b) g(); else h();", "if (a) { if (b) g(); } else h();"},
      {"if (a) { g(); h(); }", "if (a) g(); h();"},
      {"static int n = 1; return n++;", "static int n; n = 1; return n++;"},
      {"int* x, y; return sizeof y;", "int* x; int* y; return sizeof y;"},
      {"int i = 1; return i + total;", "int total = 1; return total + total;"},
      {"{ int x = 1; } return x;", "{ int y = 1; } return y;"},
      {"int x = 1; return p->x;", "int y = 1; return p->y;"},
      {"extern int x; return x;", "extern int y; return y;"},
      {"int g(int); return g(1);", "int h(int); return h(1);"},
      {"{ autofree char* s = g(); } h();", "autofree char* s = g(); h();"},
      {"\n#if A\nint x;\n#else\nlong x;\n#endif\n", "\n#if A\nlong x;\n#else\nint x;\n#endif\n"},
      {"if (a)\n#if A\ng();\n#endif\nh();", "if (a) {\n#if A\ng();\n#endif\n} h();"},
      {"g(a\n#if A\n+ 1\n#endif\n);", "g(a\n#if B\n+ 1\n#endif\n);"},
      {"emit opened(a);", "emit closed(a);"},
      {"a && g(b);", "a && h(b);"},
      {"{ int x; q = &x; } use(q);", "int x; q = &x; use(q);"},
      {"\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}",
       "\n#if A\nif (a) {\n#else\nif (a) {\n#endif\n}"},
      {"g();\n#if A\nh();\n#endif", "\n#if A\ng(); h();\n#endif"}};
  expect_kind(MatchKind::modified, cases, "a.c");
  expect_kind(MatchKind::modified, cases, "a.cpp");
}

TEST(NormalForm, KeepsTheLifetimeOfObjects) {
  expect_kind(MatchKind::modified,
              {{"{ Lock l(m); g(); } h();", "Lock l(m); g(); h();"},
               {"for (; a; g()) { Lock l(m); }", "while (a) { Lock l(m); g(); }"},
               {"int& r = a; r = b;", "int& r = b; r = a;"}});
}

TEST(NormalForm, LooksIntoMacros) {
  const Bodies cases = {{"a *= SUM;", "a = a * SUM;"},
                        {"for (; a; a--) { SKIP_ODD(a); }", "while (a) { SKIP_ODD(a); a--; }"},
                        {"for (; a; a--) { UNKNOWN(a); }", "while (a) { UNKNOWN(a); a--; }"},
                        {"if (a) SWAP(a, b);", "if (a) { SWAP(a, b); }"},
                        {"int x = 0; SHOW(x);", "int y = 0; SHOW(y);"},
                        {"SHOW(a < b);", "SHOW(b > a);"},
                        {"{ int a = 0; return TWICE_A; }", "{ int c = 0; return TWICE_A; }"}};
  expect_kind(MatchKind::modified, cases, "a.c");
  expect_kind(MatchKind::modified, cases, "a.cpp");
}

}  // namespace
}  // namespace impex::matcher
