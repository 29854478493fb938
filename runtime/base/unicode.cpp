#include "runtime/base/unicode.h"

#include <algorithm>
#include <array>

namespace troupe {
namespace {

constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }
constexpr bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }

std::string from_utf16(std::string_view bytes, bool little_endian) {
  const auto unit_at = [&](std::size_t i) {
    const char32_t first = static_cast<unsigned char>(bytes[i]);
    const char32_t second = static_cast<unsigned char>(bytes[i + 1]);
    return static_cast<char32_t>(little_endian ? first | second << 8 : second | first << 8);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t unit = unit_at(i);
    if ((unit & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit_at(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      unit = 0x10000 + ((unit & 0x3FF) << 10) + (unit_at(i) & 0x3FF);
    }
    append_utf8(text, unit);
  }
  return text;
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
  const std::string_view whole = text;
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t extra = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || whole.size() <= extra) return std::nullopt;
  char32_t value = lead & (0x3FU >> extra);
  for (std::size_t i = 1; i <= extra; ++i) {
    if (!is_continuation(whole[i])) return std::nullopt;
    value = value << 6 | (static_cast<unsigned char>(whole[i]) & 0x3FU);
  }
  constexpr std::array<char32_t, 4> smallest = {0, 0x80, 0x800, 0x10000};
  if (value < smallest[extra] || value > 0x10FFFF || is_surrogate(value)) return std::nullopt;
  text.remove_prefix(extra);
  return value;
}

void append_utf8(std::string& text, char32_t code_point) {
  const unsigned extra = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[extra] | code_point >> (6 * extra));
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
}

std::size_t count_code_points(std::string_view utf8) {
  return utf8.size() - static_cast<std::size_t>(std::ranges::count_if(utf8, is_continuation));
}

DecodedText decode_text(std::string bytes, Encoding otherwise) {
  const std::string_view view = bytes;
  if (view.starts_with("\xEF\xBB\xBF")) return {std::move(bytes.erase(0, 3)), Encoding::utf8, 3};
  const std::size_t mark = view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF") ? 2 : 0;
  if (mark > 0 || (view.size() >= 2 && (view[0] == 0) != (view[1] == 0))) {
    const bool little_endian = mark > 0 ? view[0] == '\xFF' : view[1] == 0;
    return {from_utf16(view.substr(mark), little_endian),
            little_endian ? Encoding::utf16_little_endian : Encoding::utf16_big_endian, mark};
  }
  if (otherwise != Encoding::latin1) return {std::move(bytes)};
  std::string text;
  for (const char byte : view) append_utf8(text, static_cast<unsigned char>(byte));
  return {std::move(text), Encoding::latin1};
}

}  // namespace troupe
