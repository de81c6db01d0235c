#include "base/support/process.h"

#include <gmock/gmock.h>

#include "base/support/error.h"
#include "base/support/parallel.h"
#include "base/support/resident_process.h"

namespace impex {
namespace {

TEST(Process, PassesInputEnvironmentAndStatus) {
  const ProcessResult result =
      run_process({.arguments = {"sh", "-c", "cat; pwd; echo $WORD >&2; exit 4"},
                   .directory = "/usr",
                   .environment = {{"WORD", "two"}},
                   .input = "one\n"});
  EXPECT_EQ(result.output, "one\n/usr\n");
  EXPECT_EQ(result.errors, "two\n");
  EXPECT_EQ(result.exit_code, 4);
}

TEST(Process, EndsAnEndlessWriterAndKeepsBothEnds) {
  const ProcessResult result = run_process(
      {.arguments = {"sh", "-c", "echo start; yes"}, .timeout_seconds = 1, .output_limit = 100});
  EXPECT_TRUE(result.timed_out);
  EXPECT_TRUE(result.truncated);
  EXPECT_THAT(result.output, ::testing::StartsWith("start\n"));
  EXPECT_LT(result.output.size(), 120U);
}

TEST(Process, DoesNotWaitForGrandchildren) {
  EXPECT_TRUE(
      run_process({.arguments = {"sh", "-c", "sleep 600 &"}, .timeout_seconds = 60}).succeeded());
}

TEST(Process, NamesAMissingProgram) {
  EXPECT_THAT([] { run_process({.arguments = {"no-such-program"}}); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("no-such-program")));
}

/// Runs `job` for each request, with their number in $n, and claims as many CPU seconds.
Invocation resident_shell(const std::string& job) {
  return {.arguments = {"setpriv", "--pdeathsig", "KILL", "sh", "-c",
                        "while read _; do n=$((n + 1)); " + job + "; echo $n >&0; done"},
          .timeout_seconds = 60};
}

TEST(ResidentProcess, KeepsItsStateAndOutlivesTheThreadThatStartedIt) {
  std::optional<ResidentProcess> shell;
  std::thread([&] {
    shell.emplace(resident_shell("echo job $n >&2"));
    EXPECT_EQ(shell->do_job().output, "job 1\n");
  }).join();
  const ProcessResult second = shell->do_job();
  EXPECT_TRUE(second.succeeded());
  EXPECT_EQ(second.output, "job 2\n");
  EXPECT_EQ(second.cpu_seconds, 1);
}

TEST(ResidentProcess, MayEndInPlaceOfAnAnswer) {
  ResidentProcess shell(resident_shell("echo broken; exit 3"));
  const ProcessResult result = shell.do_job();
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_EQ(result.output, "broken\n");
  EXPECT_FALSE(shell.is_running());
}

TEST(ResidentProcess, IsEndedAtTheTimeLimit) {
  Invocation endless = resident_shell("sleep 600");
  endless.timeout_seconds = 0.1;
  ResidentProcess shell(endless);
  EXPECT_TRUE(shell.do_job().timed_out);
  EXPECT_FALSE(shell.is_running());
}

TEST(ParallelFor, VisitsEachIndexOnceAndPassesOnAFailure) {
  std::vector<int> visits(100);
  parallel_for(visits.size(), 4, [&](std::size_t i) { ++visits[i]; });
  EXPECT_THAT(visits, ::testing::Each(1));
  EXPECT_THROW(parallel_for(9, 4, [](std::size_t) { throw Error("no"); }), Error);
}

}  // namespace
}  // namespace impex
