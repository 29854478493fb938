#include "compiler/editor/json_text.h"

#include <charconv>

#include "runtime/base/limits.h"
#include "runtime/base/unicode.h"

namespace troupe::editor {
namespace {

constexpr std::size_t most_json_values = 1'000'000;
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
  std::string tamed;
  tamed.reserve(text.size());
  bool in_string = false;
  std::size_t depth = 0;
  std::size_t values = 0;
  while (!text.empty()) {
    if (in_string && text.front() == '\\') {
      copy_escape(text, tamed);
      continue;
    }
    const char32_t character = take_code_point(text).value_or(U'\uFFFD');
    append_utf8(tamed, character);
    if (character == U'"') in_string = !in_string;
    if (in_string) continue;
    if ((character == U']' || character == U'}') && depth > 0) --depth;
    const bool opens = character == U'[' || character == U'{';
    if (opens && ++depth > limits::nesting) return Error{"the message is nested past the limit of 64"};
    if ((opens || character == U',') && ++values > most_json_values)
      return Error{"the message is past the limit of 1,000,000 values"};
  }
  return tamed;
}

}  // namespace troupe::editor
