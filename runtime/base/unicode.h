#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

/// Takes one code point off the front of UTF-8 text. On a malformed byte, takes that byte and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);

void append_utf8(std::string& text, char32_t code_point);

/// A malformed byte becomes a space.
std::u32string code_points_of(std::string_view utf8);

std::size_t count_code_points(std::string_view utf8);

/// The lower-case form of a capital, in any script. Any other character is left as it is.
char32_t small_letter(char32_t character);

/// The other way.
char32_t capital_letter(char32_t character);

/// A picture, or a part of one such as half a flag. Digits, which may also be, do not count.
bool is_emoji(char32_t character);

/// Windows-1252 serves for Latin-1 too: word processors put their quotes where that has only control codes,
/// and still call the file Latin-1.
enum class Encoding { utf8, utf16_little_endian, utf16_big_endian, windows_1252 };

/// A file's bytes as UTF-8.
struct DecodedText {
  std::string text;
  Encoding encoding = Encoding::utf8;
  std::size_t mark_bytes = 0;  ///< Length of the byte-order mark that was dropped.
};

/// Tells UTF-16 by its mark or its zero bytes, and UTF-8 by its mark or by valid characters beyond ASCII.
/// Other text is taken to be `otherwise`. Where that is UTF-8, it is left unchecked.
DecodedText decode_text(std::string bytes, Encoding otherwise = Encoding::utf8);

/// Without a byte-order mark. Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode_text(std::string_view utf8, Encoding encoding);

}  // namespace troupe
