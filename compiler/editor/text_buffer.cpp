#include "compiler/editor/text_buffer.h"

#include <algorithm>

namespace troupe::editor {
namespace {

std::size_t take_utf16_units(std::string_view& text) {
  return take_code_point(text).value_or(U'?') > 0xFFFF ? 2 : 1;
}

}  // namespace

TextBuffer::TextBuffer(std::string text) : text_(std::move(text)), line_starts_{0} {
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) line_starts_.push_back(i + 1);
  }
}

TextSpan TextBuffer::line(std::size_t index) const {
  if (index >= line_starts_.size()) return {text_.size(), text_.size()};
  TextSpan span{line_starts_[index],
                index + 1 < line_starts_.size() ? line_starts_[index + 1] : text_.size()};
  while (span.end > span.begin && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) --span.end;
  return span;
}

std::size_t TextBuffer::offset_of(TextPosition position) const {
  const TextSpan span = line(position.line);
  std::string_view rest = part_of(text_, span);
  for (std::size_t units = 0; units < position.character && !rest.empty();) units += take_utf16_units(rest);
  return span.end - rest.size();
}

std::size_t TextBuffer::offset_of_source(Position position) const {
  if (position.line < 1) return 0;
  const TextSpan span = line(static_cast<std::size_t>(position.line - 1));
  std::string_view rest = part_of(text_, span);
  if (span.begin == 0 && rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  for (int column = 1; column < position.column && !rest.empty(); ++column) take_code_point(rest);
  return span.end - rest.size();
}

TextPosition TextBuffer::position_of(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(line_starts_, offset);
  TextPosition position{static_cast<std::size_t>(after - line_starts_.begin()) - 1};
  const TextSpan span = line(position.line);
  for (std::string_view rest = part_of(text_, {span.begin, std::min(offset, span.end)}); !rest.empty();)
    position.character += take_utf16_units(rest);
  return position;
}

}  // namespace troupe::editor
