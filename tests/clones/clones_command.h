#pragma once

#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace impex::testing {

/// Runs `impex clones` in a folder of its own.
class ClonesCommand : public ::testing::Test {
 protected:
  void write(const std::string& file, const std::string& text) const { write_file(at(file), text); }
  fs::path at(const std::string& file) const { return m_folder.path() / file; }

  ProcessResult run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "clones");
    return run_impex(m_folder.path(), std::move(arguments));
  }

  nlohmann::json json(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "clones");
    return impex_json(m_folder.path(), std::move(arguments));
  }

  void expect_failure(std::vector<std::string> arguments, int status,
                      const std::string& cause) const {
    const ProcessResult result = run(std::move(arguments));
    EXPECT_EQ(result.exit_code, status) << result.errors;
    EXPECT_THAT(result.errors, ::testing::HasSubstr(cause));
  }

 private:
  TemporaryDirectory m_folder;
};

}  // namespace impex::testing
