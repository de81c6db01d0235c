#include "core/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace impex {

Digest digest_of(std::string_view bytes, Digest seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Digest digest_of(std::uint64_t number, Digest seed) {
  return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

std::string content_id(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace impex
