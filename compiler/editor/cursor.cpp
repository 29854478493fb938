#include "compiler/editor/cursor.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace troupe::editor {
namespace {

Cursor cursor_in_tag(const Outline& outline, const Element& element, std::size_t offset) {
  using Spot = Cursor::Spot;
  if (element.name_span.touches(offset)) return {Spot::element_name, offset, element.name_span, &element};
  for (const Attribute& attribute : element.attributes) {
    if (attribute.name.touches(offset))
      return {Spot::attribute_name, offset, attribute.name, &element, &attribute};
    if (attribute.value && attribute.value->touches(offset))
      return {Spot::value, offset, *attribute.value, &element, &attribute};
  }
  const bool between = is_space(outline.text[offset - 1]);
  return {between ? Spot::attribute_name : Spot::nothing, offset, {offset, offset}, &element};
}

}  // namespace

Cursor cursor_at(const Outline& outline, std::size_t offset) {
  using Spot = Cursor::Spot;
  TextSpan run{0, std::min(outline.text.find('<', offset), outline.text.size())};
  const auto pass = [&](TextSpan markup) {
    if (markup.end <= offset) run.begin = std::max(run.begin, markup.end);
  };
  for (const TextSpan& aside : outline.asides) {
    if (aside.begin < offset && offset < aside.end)
      return {Spot::aside, offset, {aside.begin, std::min(aside.end, outline.text.size())}};
    pass(aside);
  }
  for (const EndTag& end : outline.end_tags) {
    if (end.name_span.touches(offset)) return {Spot::end_name, offset, end.name_span, end.innermost};
    if (end.tag.begin < offset && offset < end.tag.end) return {Spot::nothing, offset};
    pass(end.tag);
  }
  const Element* holder = nullptr;
  for (const Element& element : outline.elements) {
    if (element.tag.begin >= offset) break;
    if (offset < element.tag.end || (offset == element.tag.end && !element.finished))
      return cursor_in_tag(outline, element, offset);
    pass(element.tag);
    const bool empty_tag = part_of(outline.text, element.tag).ends_with("/>");
    if (element.finished && !empty_tag && !element.name.empty() && offset <= element.content_end)
      holder = &element;
  }
  return {Spot::text, offset, run, holder};
}

TextSpan word_around(std::string_view text, TextSpan within, std::size_t offset,
                     std::string_view delimiters) {
  const auto belongs = [&](std::size_t at) { return delimiters.find(text[at]) == std::string_view::npos; };
  TextSpan word{offset, offset};
  while (word.begin > within.begin && belongs(word.begin - 1)) --word.begin;
  while (word.end < within.end && belongs(word.end)) ++word.end;
  return word;
}

}  // namespace troupe::editor
