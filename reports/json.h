#pragma once

#include <string>

#include <nlohmann/json.hpp>

// For the sources of this folder only: its other headers return finished text.

namespace impex::reports {

using Json = nlohmann::ordered_json;

/// ASCII text that is valid whatever bytes the strings hold. Without `indent`, it is one line.
std::string json_text(const Json& value, int indent = -1);

/// The text of a command's result, with `schema` as its first key.
std::string render_json(const Json& result);

/// A unit as every command shows it: an object with `unit` and `file`, to add more keys to.
Json unit_json(const std::string& name, const std::string& file);

}  // namespace impex::reports
