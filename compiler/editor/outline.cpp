#include "compiler/editor/outline.h"

#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::editor {
namespace {

/// Tags and attributes past this many are left out, which bounds the memory.
constexpr std::size_t most_outline_pieces = 1'000'000;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

class Outliner {
 public:
  explicit Outliner(Outline& outline) : outline_(outline), text_(outline.text) {}

  void read() {
    while ((at_ = find_any("<")) < text_.size() && ++pieces_ < most_outline_pieces) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("<!--")) {
        skip_aside("-->");
      } else if (rest.starts_with("<![CDATA[")) {
        skip_aside("]]>");
      } else if (rest.starts_with("<!") || rest.starts_with("<?")) {
        skip_aside(">");
      } else if (rest.starts_with("</")) {
        read_end_tag();
      } else {
        read_start_tag();
      }
    }
  }

 private:
  std::size_t find_any(std::string_view characters) const {
    return std::min(text_.find_first_of(characters, at_), text_.size());
  }

  bool take(std::string_view expected) {
    if (!text_.substr(at_).starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  TextSpan take_name() {
    const std::size_t begin = at_;
    at_ = find_any(" \t\r\n<>/=\"'");
    return {begin, at_};
  }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  void skip_aside(std::string_view closing) {
    const std::size_t found = text_.find(closing, at_ + 2);
    const std::size_t end = found == std::string_view::npos ? text_.size() + 1 : found + closing.size();
    outline_.asides.push_back({at_, end});
    at_ = std::min(end, text_.size());
  }

  void read_end_tag() {
    const std::size_t begin = at_;
    at_ += 2;
    const TextSpan name = take_name();
    take(">");
    outline_.end_tags.push_back({name, {begin, at_}, open_.empty() ? nullptr : open_.back()});
    const auto named = std::find_if(open_.rbegin(), open_.rend(), [&](const Element* element) {
      return element->name == without_prefix(part_of(text_, name));
    });
    if (named == open_.rend()) return;
    Element* const ended = *named;
    while (!ended->closed) {
      open_.back()->content_end = begin;
      open_.back()->closed = open_.back() == ended;
      open_.pop_back();
    }
  }

  std::optional<TextSpan> take_value() {
    const std::string_view quote = text_.substr(at_, 1);
    if (!take("\"") && !take("'")) return std::nullopt;
    const std::size_t begin = at_;
    const std::size_t stop = find_any(std::string(quote) + '<');
    if (text_.substr(stop, 1) == quote) {
      at_ = stop + 1;
      return TextSpan{begin, stop};
    }
    // With no closing quote, it ends with its line or its tag.
    at_ = find_any("\r\n<>");
    if (at_ > begin && text_.substr(at_ - 1, 2) == "/>") --at_;
    return TextSpan{begin, at_};
  }

  void read_attribute(Element& element) {
    Attribute attribute{take_name()};
    if (attribute.name.begin == attribute.name.end) {
      ++at_;
      return;
    }
    skip_spaces();
    if (take("=")) {
      skip_spaces();
      attribute.value = take_value();
    }
    if (++pieces_ < most_outline_pieces) element.attributes.push_back(attribute);
  }

  void read_start_tag() {
    Element& element = outline_.elements.emplace_back();
    element.parent = open_.empty() ? nullptr : open_.back();
    element.tag.begin = at_++;
    element.name_span = take_name();
    element.name = without_prefix(part_of(text_, element.name_span));
    while (at_ < text_.size() && text_[at_] != '<') {
      element.closed = take("/>");
      element.finished = element.closed || take(">");
      if (element.finished || element.name.empty()) break;
      read_attribute(element);
    }
    element.tag.end = element.content_end = at_;
    if (!element.finished || element.closed || element.name.empty() || open_.size() >= limits::nesting)
      return;
    element.content_end = text_.size();
    open_.push_back(&element);
  }

  Outline& outline_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t pieces_ = 0;
  std::vector<Element*> open_;
};

}  // namespace

Outline::Outline(std::string_view source) : text(source) { Outliner(*this).read(); }

TextSpan Outline::value_span(const Element& element, std::string_view attribute) const {
  for (const Attribute& each : element.attributes) {
    if (!each.value || part_of(text, each.name) != attribute) continue;
    const std::string_view trimmed = trim(part_of(text, *each.value));
    if (trimmed.empty()) break;
    const auto begin = static_cast<std::size_t>(trimmed.data() - text.data());
    return {begin, begin + trimmed.size()};
  }
  return {element.name_span.begin, element.name_span.begin};
}

std::string_view Outline::value(const Element& element, std::string_view attribute) const {
  return part_of(text, value_span(element, attribute));
}

const Element* Outline::element_at(std::size_t offset) const {
  const auto after =
      std::ranges::upper_bound(elements, offset, {}, [](const Element& each) { return each.tag.begin; });
  const Element* element = after == elements.begin() ? nullptr : &*std::prev(after);
  while (element != nullptr && offset >= element->content_end) element = element->parent;
  return element;
}

}  // namespace troupe::editor
