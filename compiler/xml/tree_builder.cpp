#include "compiler/xml/tree_builder.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "compiler/xml/scanner.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

Span trimmed(const Span& span) {
  const std::string_view whole = text_of(span);
  const std::string_view kept = trim(whole);
  const std::size_t begin = span.begin + static_cast<std::size_t>(kept.data() - whole.data());
  return {span.file, begin, begin + kept.size()};
}

bool has_text(const XmlElement& element) { return element.content.span.begin < element.content.span.end; }

class TreeBuilder {
 public:
  TreeBuilder(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics), open_(1) {}

  std::vector<XmlElement> build() {
    XmlScanner scanner(file_, diagnostics_);
    while (true) {
      XmlToken token = scanner.next();
      switch (token.kind) {
        case XmlToken::Kind::abandoned: return {};
        case XmlToken::Kind::end_of_file: return finish(token.span);
        case XmlToken::Kind::text: add_text(token); break;
        case XmlToken::Kind::end_tag: end_element(token); break;
        case XmlToken::Kind::start_tag:
        case XmlToken::Kind::empty_tag:
          if (open_.size() > limits::nesting) {
            diagnostics_.report(Code::limit_exceeded, token.element.name_span,
                                "elements are nested past the limit of 64 deep");
            return {};
          }
          start_element(token);
      }
    }
  }

 private:
  void add_text(const XmlToken& token) {
    XmlElement& element = open_.back();
    const Span words = trimmed(token.span);
    if (words.begin < words.end)
      element.content.span = {&file_, has_text(element) ? element.content.span.begin : words.begin,
                              words.end};
    element.content.text += token.element.content.text;
  }

  void start_element(XmlToken& token) {
    XmlElement& element = token.element;
    const XmlElement& parent = open_.back();
    if (token.kind == XmlToken::Kind::start_tag && element.name == parent.name && has_text(parent) &&
        element.attributes.empty()) {
      const Span slash{&file_, element.name_span.begin, element.name_span.begin};
      diagnostics_
          .report(Code::bad_end_tag, token.span,
                  fmt::format("this should be the end tag </{}>; it lacks its slash", excerpt(element.name)))
          .fix(slash, "/", true);
      close(element.name_span);
      return;
    }
    element.text_offset = parent.content.text.size();
    element.content.span = {&file_, token.span.end, token.span.end};
    open_.push_back(std::move(element));
    if (token.kind == XmlToken::Kind::empty_tag) close({});
  }

  void end_element(const XmlToken& token) {
    const XmlElement& tag = token.element;
    if (std::ranges::find(open_, tag.name, &XmlElement::name) != open_.end()) {
      while (open_.back().name != tag.name) close_unclosed(token.span);
      close(tag.name_span);
      return;
    }
    const XmlElement& element = open_.back();
    const bool meant_for_it =
        open_.size() > 1 && (has_text(element) || nearest_name(tag.name, std::span(&element.name, 1)));
    if (!meant_for_it) {
      diagnostics_
          .report(Code::bad_end_tag, token.span,
                  fmt::format("</{}> closes nothing: no such element is open", excerpt(tag.name)))
          .fix(token.span, "", false);
      return;
    }
    diagnostics_
        .report(Code::bad_end_tag, tag.name_span,
                fmt::format("</{}> does not match the open element <{}>", excerpt(tag.name),
                            excerpt(element.name)))
        .fix(tag.name_span, element.name, lower_case(tag.name) == lower_case(element.name));
    close({});
  }

  void close(const Span& end_name) {
    XmlElement element = std::move(open_.back());
    open_.pop_back();
    element.end_name_span = end_name;
    open_.back().children.push_back(std::move(element));
  }

  /// An element that holds a value was meant to end after it, and what followed belongs to its parent.
  void close_unclosed(const Span& next_tag) {
    XmlElement& element = open_.back();
    const bool is_value =
        has_text(element) &&
        (element.children.empty() || element.content.span.end <= element.children.front().name_span.begin);
    const std::size_t end = is_value ? element.content.span.end : next_tag.begin;
    diagnostics_
        .report(Code::unclosed_element, element.name_span,
                fmt::format("<{0}> is never closed; </{0}> is missing", excerpt(element.name)))
        .fix({&file_, end, end}, fmt::format("</{}>", element.name), is_value && element.attributes.empty());
    element.unclosed = true;
    std::vector<XmlElement> followers =
        is_value && open_.size() > 2 ? std::exchange(element.children, {}) : std::vector<XmlElement>();
    close({});
    for (XmlElement& follower : followers) {
      follower.text_offset = open_.back().content.text.size();
      open_.back().children.push_back(std::move(follower));
    }
  }

  std::vector<XmlElement> finish(const Span& end) {
    while (open_.size() > 1) close_unclosed(end);
    XmlElement& document = open_.back();
    if (document.children.empty()) {
      diagnostics_.report(Code::xml_syntax, file_.line(1),
                          has_text(document) ? "this is not XML: it holds no element" : "the file is empty");
      return {};
    }
    if (has_text(document))
      diagnostics_.report(Code::xml_syntax, document.content.span, "text stands outside the root element");
    return std::move(document.children);
  }

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  std::vector<XmlElement> open_;  ///< The first stands for the document.
};

}  // namespace

std::optional<XmlElement> read_xml(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<XmlElement> roots = read_xml_roots(file, diagnostics);
  if (roots.empty()) return std::nullopt;
  if (roots.size() > 1)
    diagnostics.report(Code::xml_syntax, roots[1].name_span,
                       "a document has one root element, and this is a second");
  return std::move(roots.front());
}

std::vector<XmlElement> read_xml_roots(const SourceFile& file, Diagnostics& diagnostics) {
  return TreeBuilder(file, diagnostics).build();
}

}  // namespace troupe
