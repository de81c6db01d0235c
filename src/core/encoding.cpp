#include "core/encoding.h"

#include <algorithm>
#include <bit>
#include <optional>

#include <fmt/format.h>

namespace impex {
namespace {

struct CodePoint {
  char32_t value = 0;
  std::size_t length = 0;  ///< In bytes; 0 if the text does not start with valid UTF-8.
};

bool is_surrogate(char32_t value) { return value >= 0xD800 && value <= 0xDFFF; }

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return {lead, 1};
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return {};
  }
  char32_t value = lead & (0x7FU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if ((next & 0xC0U) != 0x80U) {
      return {};
    }
    value = value << 6U | (next & 0x3FU);
  }
  constexpr char32_t k_smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  if (value < k_smallest[length] || value > 0x10FFFF || is_surrogate(value)) {
    return {};
  }
  return {value, length};
}

void append_utf8(std::string& text, char32_t value) {
  if (value < 0x80) {
    text += static_cast<char>(value);
    return;
  }
  const unsigned trailing = value < 0x800 ? 1 : (value < 0x10000 ? 2 : 3);
  text += static_cast<char>(0xFF80U >> trailing | value >> (6 * trailing));
  for (unsigned left = trailing; left > 0; --left) {
    text += static_cast<char>(0x80U | (value >> (6 * (left - 1)) & 0x3FU));
  }
}

/// Without a BOM, UTF-16 shows in the zero half of its first two characters.
std::optional<std::endian> utf16_byte_order(std::string_view bytes) {
  const auto zeros_at = [&](std::size_t i) {
    return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0;
  };
  if (bytes.starts_with("\xFF\xFE") || zeros_at(1)) {
    return std::endian::little;
  }
  if (bytes.starts_with("\xFE\xFF") || zeros_at(0)) {
    return std::endian::big;
  }
  return std::nullopt;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  const std::size_t high = order == std::endian::big ? 0 : 1;
  const auto unit_at = [&](std::size_t i) -> char32_t {
    return static_cast<unsigned char>(bytes[i + high]) * 256U +
           static_cast<unsigned char>(bytes[i + 1 - high]);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t value = unit_at(i);
    if ((value & 0xFC00U) == 0xD800 && i + 3 < bytes.size() &&
        (unit_at(i + 2) & 0xFC00U) == 0xDC00) {
      i += 2;
      value = 0x10000 + ((value - 0xD800) << 10U) + (unit_at(i) - 0xDC00);
    }
    append_utf8(text, is_surrogate(value) ? 0xFFFD : value);
  }
  return text;
}

/// Bytes that are not UTF-8 are read as Latin-1, one by one: old files often mix the two.
std::string from_utf8_or_latin1(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) {
    return std::string(bytes);
  }
  std::string text;
  while (!bytes.empty()) {
    const CodePoint point = first_code_point(bytes);
    append_utf8(text, point.length > 0 ? point.value : static_cast<unsigned char>(bytes.front()));
    bytes.remove_prefix(std::max<std::size_t>(point.length, 1));
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

/// C0 and C1 controls, and the marks that reorder text on the screen.
bool is_control(char32_t value) {
  return value < 0x20 || (value >= 0x7F && value <= 0x9F) || (value >= 0x2028 && value <= 0x202E) ||
         (value >= 0x2066 && value <= 0x2069);
}

std::string escape_where(std::string_view bytes, bool (*needs_escape)(char32_t)) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const CodePoint point = first_code_point(bytes);
    const std::string_view piece = bytes.substr(0, std::max<std::size_t>(point.length, 1));
    if (point.length > 0 && !needs_escape(point.value)) {
      text += piece;
    } else {
      for (const unsigned char byte : piece) {
        text += fmt::format("\\x{:02x}", byte);
      }
    }
    bytes.remove_prefix(piece.size());
  }
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const std::optional<std::endian> order = utf16_byte_order(bytes);
  std::string text = order ? from_utf16(bytes, *order) : from_utf8_or_latin1(bytes);
  if (constexpr std::string_view bom = "\xEF\xBB\xBF"; text.starts_with(bom)) {
    text.erase(0, bom.size());
  }
  unify_line_ends(text);
  return text;
}

std::string valid_utf8(std::string_view bytes) {
  return escape_where(bytes, [](char32_t) { return false; });
}

std::string printable(std::string_view bytes) { return escape_where(bytes, is_control); }

std::string printable_lines(std::string_view bytes) {
  return escape_where(bytes, [](char32_t c) { return is_control(c) && c != '\n' && c != '\t'; });
}

}  // namespace impex
