#pragma once

#include <gmock/gmock.h>

#include "core/process.h"

namespace impex::testing {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

/// A run of the program that ended with this status and said these words on stderr.
inline void expect_exit(const ProcessResult& result, int status, const std::string& words) {
  EXPECT_EQ(result.exit_code, status) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr(words));
}

}  // namespace impex::testing
