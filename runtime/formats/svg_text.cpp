#include "runtime/formats/svg_text.h"

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

double label_pixels(char32_t character) {
  if (character >= 0x2E80 || std::u32string_view(U"mwMW@%").find(character) != std::u32string_view::npos)
    return 11;
  if (std::u32string_view(U" .,:;!'ijlftrI").find(character) != std::u32string_view::npos) return 3.8;
  return character >= 'a' && character <= 'z' ? 6.6 : 7.4;
}

}  // namespace

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t character = take_code_point(text).value_or(U'\uFFFD');
    const bool is_held = character >= ' ' ? character != 0xFFFE && character != 0xFFFF : character == '\n';
    switch (character) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: append_utf8(escaped, is_held ? character : U'\uFFFD');
    }
  }
  return escaped;
}

std::string fitted_label(std::string_view text, double width) {
  constexpr double ellipsis = 10;
  std::size_t kept = 0;
  double used = 0;
  for (std::string_view rest = text; !rest.empty() && used <= width;) {
    used += label_pixels(take_code_point(rest).value_or(U'\uFFFD'));
    if (used + ellipsis <= width) kept = text.size() - rest.size();
  }
  if (used <= width) return std::string(text);
  return kept < 2 ? "" : std::string(text.substr(0, kept)) + "…";
}

}  // namespace troupe
