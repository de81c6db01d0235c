#pragma once

#include <cstdint>
#include <vector>

#include "miner/lab/specimen.h"

namespace impex::miner {

/// The new or edited lines of a function of `head` that no test reached, though some test entered
/// the function. `was` is null if the function is new.
///
/// A trace from the cache does not say which lines its counters stand for, so this may build `head`
/// and run one test.
std::vector<std::uint32_t> unrun_edited_lines(const Program::Member* was, const Program::Member& is,
                                              Specimen& head);

}  // namespace impex::miner
