#pragma once

#include <span>
#include <string>

#include "matcher/token.h"

namespace impex::clones {

/// Spells tokens with every integer in plain decimal, and with `(18 - 10)` worked out.
std::string with_folded_constants(std::span<const matcher::Token> tokens);

}  // namespace impex::clones
