#include "compiler/xml/missing_end.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

bool is_taken_by_any(std::span<const OpenElement> holders, std::string_view name) {
  return std::ranges::any_of(holders,
                             [&](const OpenElement& each) { return each.rule_of_child(name) != nullptr; });
}

bool is_misspelt_child(const std::string& name, const ElementRule& rule) {
  return std::ranges::any_of(rule.children, [&](const ChildRule& child) {
    return nearest_name(name, std::span(&child.name, 1)).has_value();
  });
}

/// Backs over the spaces and comments before `limit`.
std::size_t end_of_content(const Span& start_tag, std::size_t limit) {
  std::string_view inside = text_of({start_tag.file, start_tag.end, limit});
  while (true) {
    while (!inside.empty() && is_space(inside.back())) inside.remove_suffix(1);
    const std::size_t comment = inside.ends_with("-->") ? inside.rfind("<!--") : std::string_view::npos;
    if (comment == std::string_view::npos || inside.find("-->", comment) != inside.size() - 3)
      return start_tag.end + inside.size();
    inside = inside.substr(0, comment);
  }
}

MissingEnd end_before_child(const OpenElement& open, std::size_t child, std::size_t limit, bool certain) {
  const XmlElement& element = open.element;
  const bool keeps_all = child == element.children.size();
  return {child, keeps_all ? element.content.text.size() : element.children[child].text_offset,
          end_of_content(open.start_tag, keeps_all ? limit : element.children[child].name_span.begin - 1),
          certain};
}

/// With no rule to go by, an element that holds a value ends after it.
MissingEnd guess_missing_end(const OpenElement& open, std::size_t limit) {
  const XmlElement& element = open.element;
  const bool is_value =
      has_text(element) &&
      (element.children.empty() || element.content.span.end <= element.children.front().name_span.begin);
  return end_before_child(open, is_value ? 0 : element.children.size(), limit, false);
}

}  // namespace

MissingEnd find_missing_end(std::span<const OpenElement> open, std::size_t limit) {
  const OpenElement& last = open.back();
  if (last.rule == nullptr) return guess_missing_end(last, limit);
  const std::span<const OpenElement> holders = open.first(open.size() - 1);
  const std::vector<XmlElement>& children = last.element.children;
  const bool takes_text = last.rule->prose || last.rule->value;
  const bool in_prose = holders.back().rule != nullptr && holders.back().rule->prose;
  if (!takes_text && last.rule->children.empty() && in_prose) return {0, 0, last.start_tag.end, true};

  // It is in doubt where something could as well be its parent's.
  bool certain = !in_prose;
  constexpr int most_slips = 16;
  int slips = 0;
  std::size_t kept = 0;
  for (; kept < children.size(); ++kept) {
    const std::string& name = children[kept].name;
    if (last.rule_of_child(name) != nullptr) {
      certain = certain && holders.back().rule_of_child(name) == nullptr;
    } else if (is_taken_by_any(holders, name)) {
      break;
    } else if (++slips > most_slips || !is_misspelt_child(name, *last.rule)) {
      return last.rule->children.empty() ? end_before_child(last, 0, limit, false)
                                         : guess_missing_end(last, limit);
    }
  }
  MissingEnd end = end_before_child(last, kept, limit, certain);
  const bool holds_text = !trim(std::string_view(last.element.content.text).substr(0, end.text)).empty();
  if (holds_text && !takes_text) end.certain = false;
  return end;
}

std::string end_tag_for(const OpenElement& open, const MissingEnd& end) {
  const SourceFile& file = *open.start_tag.file;
  const int number = file.line_at(open.start_tag.begin);
  const Span line = file.line(number);
  const std::string_view indent = text_of({&file, line.begin, open.start_tag.begin});
  const bool own_line = end.children > 0 && line.end < end.offset && std::ranges::all_of(indent, is_space) &&
                        !(open.rule != nullptr && open.rule->prose);
  std::string text;
  if (own_line) text.append(text_of({&file, line.end, file.line(number + 1).begin})).append(indent);
  return text + "</" + open.element.name + ">";
}

}  // namespace troupe
