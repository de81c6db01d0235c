#pragma once

#include <string>

#include "core/test_choice.h"
#include "reports/document.h"

namespace impex::reports {

/// The tests to run, each with its reason.
std::string render_test_choice(const TestChoice& choice, Format format);

// A filter matches every selected test that its runner knows. One that would be too long for the
// runner matches everything.

/// For `ctest -R`.
std::string ctest_filter(const TestChoice& choice);

/// For `--gtest_filter=`.
std::string gtest_filter(const TestChoice& choice);

}  // namespace impex::reports
