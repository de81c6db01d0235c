#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace impex::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string reference(const std::string& form) {
  return output_of({{impex_program(), "reference", form}});
}

/// What bash offers for the last of the words.
std::string bash_offers(std::vector<std::string> words) {
  const std::string script = reference("bash") + R"(
      COMP_WORDS=(impex "$@") COMP_CWORD=$#
      _impex
      echo -n "${COMPREPLY[*]}")";
  words.insert(words.begin(), {"bash", "-c", script, "bash"});
  return output_of({words});
}

TEST(Reference, IsCurrentInTheManual) {
  EXPECT_EQ(read_file(source_directory() / "docs/commands.md"), reference("markdown"))
      << "Run: build/impex reference > docs/commands.md";
}

TEST(Reference, ManPageFormatsWithoutWarnings) {
  const ProcessResult page = run_process({.arguments = {"man", "--warnings", "--local-file", "-"},
                                          .environment = {{"LC_ALL", "C.UTF-8"}},
                                          .input = reference("man")});
  EXPECT_EQ(page.errors, "");
  EXPECT_THAT(page.output, AllOf(HasSubstr("impex show [options]"), HasSubstr("--db FILE")));
}

TEST(Completion, BashOffersCommandsOptionsAndChoices) {
  EXPECT_EQ(bash_offers({"-C", "shop", "sta"}), "status");
  EXPECT_EQ(bash_offers({"show", "HEAD", "--l"}), "--level");
  EXPECT_EQ(bash_offers({"show", "--level", ""}), "package class file method");
  EXPECT_EQ(bash_offers({"reference", ""}), "markdown man bash zsh");
  EXPECT_EQ(bash_offers({"--db", "s"}), "") << "bash then falls back to file names";
}

TEST(Completion, ZshCompletesALineAtATerminal) {
  const TemporaryDirectory functions;
  write_file(functions.path() / "_impex", reference("zsh"));
  // The command is a function that prints what Tab made of the line.
  const std::string script = R"(
      zmodload zsh/zpty
      zpty shell zsh -f -i
      zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D"
      zpty -w shell 'impex() { print "<$*>" $((6 * 7)) }'
      zpty -w shell $'impex sho\t--lev\tpa\t'
      zpty -r shell output '*> 42*'
      print -r -- $output)";
  EXPECT_THAT(output_of({.arguments = {"zsh", "-f", "-c", script, "zsh", functions.path()},
                         .environment = {{"TERM", "dumb"}},
                         .timeout_seconds = 120}),
              HasSubstr("<show --level package>"));
}

}  // namespace
}  // namespace impex::testing
