#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/builders/project.h"

namespace impex::testing {
namespace {

/// What the test prints under each of several seeds.
std::set<std::string> outputs_by_seed(Project& project, std::uint32_t seeds) {
  std::set<std::string> outputs;
  for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
    outputs.insert(project.run("./t", seed).output);
  }
  return outputs;
}

TEST(Seeds, MoveTheOrderOfSmallAndLargeBlocks) {
  Project project(built_by());
  for (const int size : {24, 5000, 1 << 20}) {
    project.build({{"t.c", fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {{
  for (int i = 0; i < 5000; ++i) malloc(i % 300);
  char* last = malloc({0});
  for (int i = 0; i < 8; ++i) {{
    char* next = malloc({0});
    putchar('0' + (next < last));
    last = next;
  }}
}}
)",
                                       size)}});
    EXPECT_GE(outputs_by_seed(project, 6).size(), 3) << size;
  }
}

TEST(Seeds, MoveTheWallClockButNotTheLengthOfAWait) {
  Project project(built_by("c++ t.cpp -o t"));
  project.build({{"t.cpp", R"(#include <pthread.h>
#include <semaphore.h>
#include <sys/time.h>
#include <cstdio>
#include <future>
int main() {
  timespec soon;
  timeval now;
  clock_gettime(CLOCK_REALTIME, &soon);
  gettimeofday(&now, nullptr);
  if (labs(soon.tv_sec - now.tv_sec) > 600 || labs(time(nullptr) - now.tv_sec) > 600) return 1;
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  pthread_mutex_lock(&mutex);
  if (pthread_cond_timedwait(&condition, &mutex, &soon) != ETIMEDOUT) return 2;
  sem_t semaphore;
  sem_init(&semaphore, 0, 0);
  sem_timedwait(&semaphore, &soon);
  clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &soon, nullptr);
  std::promise<int> never;
  never.get_future().wait_until(std::chrono::system_clock::now() + std::chrono::milliseconds(5));
  printf("%ld", now.tv_sec / 3600);
}
)"}});
  EXPECT_EQ(project.run("./t", 1).verdict, Verdict::passed);
  EXPECT_EQ(outputs_by_seed(project, 3).size(), 3);
}

TEST(Seeds, LeaveSanitizersAndOwnAllocatorsAlone) {
  Project project;
  project.build({{"Makefile", R"(check: checked own
	./checked
	./own
checked: t.c
	cc -fsanitize=address t.c -o $@
own: t.c pool.c
	cc -shared -fPIC pool.c -o libpool.so
	cc t.c -L. -lpool -Wl,-rpath,. -o $@
)"},
                 {"t.c",
                  "#include <stdlib.h>\n"
                  "int main(void) { free(malloc(9)); free(calloc(2, 3)); return 0; }\n"},
                 {"pool.c", R"(#include <stddef.h>
static _Alignas(16) char pool[1 << 22];
static size_t used;
void* malloc(size_t size) {
  void* block = pool + used;
  used += (size + 15) / 16 * 16;
  return block;
}
void* calloc(size_t count, size_t size) { return malloc(count * size); }
void free(void* block) {}
)"}});
  for (const char* test : {"checked", "own"}) {
    const RunResult moved = project.run(test, 5);
    EXPECT_EQ(moved.verdict, Verdict::passed) << moved.output;
    EXPECT_EQ(calls(moved, "main"), 1);
    EXPECT_EQ(counts_of(moved), counts_of(project.run(test, 0)));
  }
}

TEST(MovedAddresses, ReorderCodeAndDataUntilTheyAreRestored) {
  Project project(built_by("cc -shared -fPIC lib.c -o lib.so && cc t.c ./lib.so -o t"));
  project.build({{"t.c", "void show(void);\nint main(void) { show(); }\n"}, {"lib.c", R"(
#include <stdio.h>
int a = 1, b = 2, c, d;
const int e = 3, f = 4;
void g(void) {}
void h(void) {}
void show(void) { g(); printf("%d%d%d%d", &a < &b, &c < &d, &e < &f, (char*)g < (char*)h); }
)"}});
  const RunResult usual = project.run("./t");
  const std::vector<std::size_t> tests{0};
  std::set<std::size_t> reordered;
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    project.builder().move_addresses(tests, seed);
    const RunResult moved = project.run("./t");
    EXPECT_EQ(counts_of(moved), counts_of(usual));
    for (std::size_t pair = 0; pair < usual.output.size(); ++pair) {
      if (moved.output.at(pair) != usual.output[pair]) {
        reordered.insert(pair);
      }
    }
  }
  EXPECT_EQ(reordered.size(), 4);
  project.builder().move_addresses(tests, 0);
  EXPECT_EQ(project.run("./t").output, usual.output);
}

}  // namespace
}  // namespace impex::testing
