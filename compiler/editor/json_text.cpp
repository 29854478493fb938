#include "compiler/editor/json_text.h"

#include <charconv>

#include "runtime/base/unicode.h"
#include "runtime/json/parsing.h"

namespace troupe::editor {
namespace {

constexpr std::size_t escape_length = 6;

/// Whether the text starts with a `\u` escape of one of the 1,024 code units from `first`.
bool starts_with_half(std::string_view text, unsigned first) {
  if (text.size() < escape_length || !text.starts_with("\\u")) return false;
  unsigned unit = 0;
  std::from_chars(text.data() + 2, text.data() + escape_length, unit, 16);
  return (unit & 0xFC00U) == first;
}

void copy_escape(std::string_view& text, std::string& tamed) {
  const bool high = starts_with_half(text, 0xD800);
  std::size_t length = text.starts_with("\\\\") || text.starts_with("\\\"") ? 2 : 1;
  if (high && starts_with_half(text.substr(escape_length), 0xDC00)) {
    length = 2 * escape_length;
  } else if (high || starts_with_half(text, 0xDC00)) {
    tamed += "\\uFFFD";
    text.remove_prefix(escape_length);
    return;
  }
  tamed += text.substr(0, length);
  text.remove_prefix(length);
}

}  // namespace

Result<std::string> tamed_json(std::string_view text) {
  constexpr std::size_t million_values = 1;
  std::string tamed;
  tamed.reserve(text.size());
  while (!text.empty()) {
    if (text.front() == '\\') {
      copy_escape(text, tamed);
    } else {
      append_utf8(tamed, take_code_point(text).value_or(U'\uFFFD'));
    }
  }
  if (const Result<> fits = check_json_limits(tamed, million_values); !fits) return fits.error();
  return tamed;
}

}  // namespace troupe::editor
