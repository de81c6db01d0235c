#pragma once

#include <string>

#include <nlohmann/json.hpp>

// For the sources of this folder only: its other headers return finished text.

namespace impex::reports {

using Json = nlohmann::ordered_json;

/// The text of a command's result: `schema` first, and valid whatever bytes its strings hold.
std::string render_json(const Json& result);

/// A unit as every command shows it: an object with `unit` and `file`, to add more keys to.
Json unit_json(const std::string& name, const std::string& file);

}  // namespace impex::reports
