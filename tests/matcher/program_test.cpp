#include <gtest/gtest.h>

#include "tests/matcher/sources.h"

namespace impex::matcher {
namespace {

std::string class_of(const Program& program, std::string_view name) {
  const Program::Member* member = program.find(name);
  return member ? member->class_name : "no such unit";
}

TEST(Program, PutsTheFileInFrontOnlyOnAClash) {
  const Program program = program_of({{"a/u.c", "static int hash(int x) {} void only() {}"},
                                      {"b/u.c", "static int hash(int x) {}"}});
  EXPECT_EQ(class_of(program, "a/u.c::hash(int)"), "a/u.c");
  EXPECT_EQ(class_of(program, "b/u.c::hash(int)"), "b/u.c");
  EXPECT_EQ(class_of(program, "only()"), "a/u.c");
  EXPECT_EQ(program.find("hash(int)"), nullptr);
}

TEST(Program, TellsClassesFromNamespaces) {
  const Program program =
      program_of({{"shop.h", "namespace shop { struct Cart { int total(); }; void open(); }"},
                  {"shop.cpp", "using namespace shop; int Cart::total() {} void shop::open() {}"}});
  EXPECT_EQ(class_of(program, "shop::Cart::total()"), "shop::Cart");
  EXPECT_EQ(class_of(program, "shop::open()"), "shop.cpp");
}

TEST(Program, KeepsClassesOfOneNameApart) {
  const Program program = program_of({{"a/x.h", "struct State { void f(); };"},
                                      {"a/x.cpp", "void State::f() {}"},
                                      {"b/y.cpp", "struct State { void g() {} };"}});
  EXPECT_EQ(class_of(program, "State::f()"), "a/x.h::State");
  EXPECT_EQ(class_of(program, "State::g()"), "b/y.cpp::State");
}

TEST(Program, FindsTheUnitAtAPosition) {
  const Program program = program_of({{"a.cpp",
                                       "int x; A::A(int y) try\n"
                                       "  : m_y(y) {\n"
                                       "} catch (...) {\n"
                                       "}\n"
                                       "\n"
                                       "int z;\n"}});
  const auto name_at = [&](Position position) {
    const Program::Member* member = program.find_at("a.cpp", position);
    return member ? member->name : "";
  };
  EXPECT_EQ(name_at({1, 1}), "a.cpp::<declarations>");
  EXPECT_EQ(name_at({1, 0}), "A::A(int)");
  EXPECT_EQ(name_at({2, 9}), "A::A(int)");
  EXPECT_EQ(name_at({4, 1}), "A::A(int)");
  EXPECT_EQ(name_at({5, 0}), "");
  EXPECT_EQ(name_at({6, 0}), "a.cpp::<declarations>");
  EXPECT_EQ(program.find_at("b.cpp", {1, 1}), nullptr);
}

}  // namespace
}  // namespace impex::matcher
