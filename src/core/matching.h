#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.h"
#include "core/source.h"

namespace impex {

enum class MatchKind { same, refactored, modified };

/// What an edit did to a function's text. Calls are identifiers, as in Unit::calls.
struct Edit {
  std::uint32_t tokens_removed = 0;
  std::uint32_t tokens_added = 0;
  bool touches_control_flow = false;  ///< A condition, loop, jump or return.
  bool touches_constant = false;
  bool touches_signature = false;
  std::vector<std::string> calls_added;    ///< Called from more places than before.
  std::vector<std::string> calls_removed;  ///< Called from fewer.
  std::vector<std::string> calls_within;   ///< In an edited statement, or in a block it controls.
};

/// Names are those of Program::Member.
struct Match {
  std::string old_name;
  std::string new_name;
  MatchKind kind = MatchKind::same;
  std::string reason;
  double confidence = 1;
  bool doubtful = false;
  Edit edit;  ///< Filled in for `modified` only.
};

/// Which unit became which. Each unit of either side appears exactly once.
struct Matching {
  std::vector<Match> matches;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<std::string> rules;  ///< Change rules, in plain words.
};

/// What the miner needs from the matcher. Both may be called from several threads.
struct SourceAnalysis {
  std::function<FileOutline(std::string path, std::string_view bytes)> outline;
  std::function<Matching(const Program& before, const Program& after)> match;
};

}  // namespace impex
