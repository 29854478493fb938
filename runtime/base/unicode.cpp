#include "runtime/base/unicode.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include <algorithm>
#include <array>

#include "runtime/base/enum_array.h"

namespace troupe {
namespace {

constexpr EnumNames<Encoding, 4> converter_names = {{"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"}};

/// What cannot be converted becomes the encoding's substitute character.
std::string converted(std::string_view bytes, Encoding from, Encoding to) {
  const auto convert_into = [&](std::string& result) {
    UErrorCode status = U_ZERO_ERROR;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
    return ucnv_convert(converter_names[to].data(), converter_names[from].data(), result.data(),
                        static_cast<std::int32_t>(result.size()), bytes.data(),
                        static_cast<std::int32_t>(bytes.size()), &status);
  };
  std::string result;
  // With no room, it only counts.
  result.resize(static_cast<std::size_t>(convert_into(result)));
  convert_into(result);
  return result;
}

bool is_utf8_beyond_ascii(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t units = 0;
  u_strFromUTF8(nullptr, 0, &units, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND && units < std::ssize(bytes);
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
  const auto length = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t taken = 0;
  UChar32 character = 0;
  // ICU's macro narrows on purpose.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
  U8_NEXT(text.data(), taken, length, character);  // NOLINT(bugprone-inc-dec-in-conditions)
#pragma GCC diagnostic pop
  text.remove_prefix(character < 0 ? 1 : static_cast<std::size_t>(taken));
  return character < 0 ? std::nullopt : std::optional(static_cast<char32_t>(character));
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code_point);
  text.append(bytes.data(), length);
}

std::u32string code_points_of(std::string_view utf8) {
  std::u32string points;
  while (!utf8.empty()) points += take_code_point(utf8).value_or(U' ');
  return points;
}

std::size_t count_code_points(std::string_view utf8) {
  return static_cast<std::size_t>(std::ranges::count_if(utf8, [](char byte) { return !U8_IS_TRAIL(byte); }));
}

char32_t small_letter(char32_t character) {
  return static_cast<char32_t>(u_tolower(static_cast<UChar32>(character)));
}

char32_t capital_letter(char32_t character) {
  return static_cast<char32_t>(u_toupper(static_cast<UChar32>(character)));
}

bool is_emoji(char32_t character) {
  return character > 0x7F && u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_EMOJI) != 0;
}

DecodedText decode_text(std::string bytes, Encoding otherwise) {
  const std::string_view view = bytes;
  if (view.starts_with("\xEF\xBB\xBF")) return {std::move(bytes.erase(0, 3)), Encoding::utf8, 3};
  const std::size_t mark = view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF") ? 2 : 0;
  if (mark > 0 || (view.size() >= 2 && (view[0] == 0) != (view[1] == 0))) {
    const bool little_endian = mark > 0 ? view[0] == '\xFF' : view[1] == 0;
    const Encoding encoding = little_endian ? Encoding::utf16_little_endian : Encoding::utf16_big_endian;
    // A shell that appends a line end leaves half a unit.
    return {converted(view.substr(mark, view.size() / 2 * 2 - mark), encoding, Encoding::utf8), encoding,
            mark};
  }
  if (otherwise == Encoding::utf8 || is_utf8_beyond_ascii(view)) return {std::move(bytes)};
  return {converted(view, otherwise, Encoding::utf8), otherwise};
}

std::optional<std::string> encode_text(std::string_view utf8, Encoding encoding) {
  if (encoding == Encoding::utf8) return std::string(utf8);
  std::string bytes = converted(utf8, Encoding::utf8, encoding);
  if (converted(bytes, encoding, Encoding::utf8) != utf8) return std::nullopt;
  return bytes;
}

}  // namespace troupe
