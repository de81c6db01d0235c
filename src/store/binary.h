#pragma once

#include <sstream>
#include <string>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

// For the sources of this folder only.

namespace impex::store {

template <typename... Values>
std::string to_binary(const Values&... values) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(values...);
  return std::move(stream).str();
}

template <typename... Values>
void from_binary(std::string bytes, Values&... values) {
  std::istringstream stream(std::move(bytes));
  cereal::BinaryInputArchive archive(stream);
  archive(values...);
}

}  // namespace impex::store
