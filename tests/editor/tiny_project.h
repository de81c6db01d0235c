#pragma once

#include "tests/support/test_repository.h"

namespace impex::testing {

/// Commits a project in which `limit()` decides how often `step()` runs, and then two changes to
/// the limit. In limit.c, `idle()` follows a comment that is not ASCII.
inline void commit_tiny_project(TestRepository& repository) {
  repository.commit("Start", {{"CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
project(tiny C)
enable_testing()
add_executable(walks tests/walks.c limit.c walk.c)
add_test(NAME walks COMMAND walks)
)"},
                              {"limit.c", R"(int limit(void) { return 1; }
/* 😀é */ int idle(void) { return 0; }
)"},
                              {"walk.c", R"(int limit(void);

void step(void) {}

void walk(void) {
  for (int i = 0; i < limit(); ++i) {
    step();
  }
}
)"},
                              {"tests/walks.c", "void walk(void);\nint main(void) { walk(); }\n"}});
  repository.edit("limit.c", "return 1", "return 2");
  repository.commit("Take two steps");
  repository.edit("limit.c", "return 2", "return 3");
  repository.commit("Take three steps");
}

}  // namespace impex::testing
