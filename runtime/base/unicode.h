#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// Takes one code point off the front of UTF-8 text. On a malformed byte, takes that byte and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);

void append_utf8(std::string& text, char32_t code_point);

std::size_t count_code_points(std::string_view utf8);

enum class Encoding { utf8, utf16_little_endian, utf16_big_endian, latin1 };

/// A file's bytes as UTF-8.
struct DecodedText {
  std::string text;
  Encoding encoding = Encoding::utf8;
  std::size_t mark_bytes = 0;  ///< Length of the byte-order mark that was dropped.
};

/// Tells UTF-16 by its mark or its zero bytes. Other text is taken to be `otherwise`; UTF-8 is not checked.
DecodedText decode_text(std::string bytes, Encoding otherwise = Encoding::utf8);

}  // namespace troupe
