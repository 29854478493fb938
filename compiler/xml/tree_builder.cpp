#include "compiler/xml/tree_builder.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "compiler/source/allowance_comments.h"
#include "compiler/xml/missing_end.h"
#include "compiler/xml/scanner.h"
#include "compiler/xml/slips.h"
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

class TreeBuilder {
 public:
  TreeBuilder(const SourceFile& file, Diagnostics& diagnostics, RootRules root_rules)
      : file_(file), diagnostics_(diagnostics), root_rules_(std::move(root_rules)), open_(1) {}

  std::vector<XmlElement> build() {
    XmlScanner scanner(file_, diagnostics_);
    while (true) {
      XmlToken token = scanner.next();
      for (const Span& comment : scanner.take_allowances()) place_allowance(comment);
      switch (token.kind) {
        case XmlToken::Kind::abandoned: return {};
        case XmlToken::Kind::end_of_file: return finish(token.span);
        case XmlToken::Kind::text: add_text(token.element.content.text, trimmed(token.span)); continue;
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
      last_tag_ = token.span;
    }
  }

 private:
  /// A comment that ends a line covers that line, and the element whose tag comes last on it.
  void place_allowance(const Span& comment) {
    const int number = file_.line_at(comment.begin);
    const Span line = file_.line(number);
    const std::size_t after = comment.end + std::string_view("-->").size();
    const std::size_t line_end = file_.line(file_.line_at(after)).end;
    const bool trails = last_tag_.end > line.begin && trim(text_of({&file_, after, line_end})).empty();
    if (!trails) {
      waiting_.push_back(comment);
    } else if (open_.size() > 1 && open_.back().start_tag.begin == last_tag_.begin) {
      open_.back().allowances.push_back(comment);
    } else {
      read_allowance(comment, {&file_, std::min(line.begin, last_closed_), comment.begin}, diagnostics_);
    }
  }

  void add_text(std::string_view text, const Span& words) {
    XmlElement& element = open_.back().element;
    if (words.begin < words.end)
      element.content.span = {&file_, has_text(element) ? element.content.span.begin : words.begin,
                              words.end};
    element.content.text += text;
  }

  /// That of the nearest open element that takes it, since those in between may lack their end tags.
  const ElementRule* rule_for(const std::string& name) const {
    if (open_.size() == 1) return root_rules_(name);
    for (const auto& holder : std::views::reverse(open_)) {
      if (const ElementRule* rule = holder.rule_of_child(name)) return rule;
    }
    return nullptr;
  }

  /// As in `<Duration>1<Duration>`, but not where the second has a value of its own.
  bool is_end_tag_without_slash(const XmlToken& token) const {
    const XmlElement& element = open_.back().element;
    if (token.kind != XmlToken::Kind::start_tag || !has_text(element) || token.element.name != element.name ||
        !token.element.attributes.empty() || open_.size() < 2)
      return false;
    const ElementRule* outer = open_[open_.size() - 2].rule;
    const std::string_view rest = file_.text().substr(token.span.end);
    return (outer != nullptr && outer->prose) || trim(rest.substr(0, rest.find('<'))).empty();
  }

  void report_missing_slash(const Span& tag, const Span& name) {
    diagnostics_
        .report(Code::bad_end_tag, tag,
                fmt::format("this should be the end tag </{}>; it lacks its slash", excerpt(text_of(name))))
        .fix({&file_, name.begin, name.begin}, "/", true);
  }

  void start_element(XmlToken& token) {
    XmlElement& element = token.element;
    if (is_end_tag_without_slash(token)) {
      report_missing_slash(token.span, element.name_span);
      close(element.name_span, token.span.end);
      return;
    }
    element.text_offset = open_.back().element.content.text.size();
    element.content.span = {&file_, token.span.end, token.span.end};
    const ElementRule* rule = rule_for(element.name);
    open_.push_back({std::move(element), token.span, rule, std::exchange(waiting_, {})});
    if (token.kind == XmlToken::Kind::empty_tag) close({}, token.span.end);
  }

  void end_element(const XmlToken& token) {
    const XmlElement& tag = token.element;
    const auto is_named = [&](const OpenElement& each) { return each.element.name == tag.name; };
    if (std::any_of(open_.rbegin(), open_.rend(), is_named)) {
      while (!is_named(open_.back())) close_unclosed(token.span.begin);
      close(tag.name_span, token.span.end);
      return;
    }
    const XmlElement& element = open_.back().element;
    if (open_.size() > 1 && (has_text(element) || nearest_name(tag.name, std::span(&element.name, 1)))) {
      close_by_other_name(token);
      return;
    }
    diagnostics_
        .report(Code::bad_end_tag, token.span,
                fmt::format("</{}> closes nothing: no such element is open", excerpt(tag.name)))
        .fix(token.span, "", false);
  }

  /// Of two tags that differ, the one that the schema knows is right.
  void close_by_other_name(const XmlToken& token) {
    const XmlElement& tag = token.element;
    XmlElement& element = open_.back().element;
    const OpenElement& parent = open_[open_.size() - 2];
    const auto is_known = [&](const std::string& name) {
      if (open_.size() > 2) return parent.rule_of_child(name) != nullptr;
      return root_rules_(name) != nullptr;
    };
    const bool start_known = is_known(element.name);
    const bool end_known = is_known(tag.name);
    if (end_known && !start_known) {
      diagnostics_
          .report(Code::unknown_element, element.name_span,
                  fmt::format("<{}> is closed by </{}>; did you mean '{}'?", excerpt(element.name), tag.name,
                              tag.name))
          .fix(element.name_span, tag.name, nearest_name(element.name, std::span(&tag.name, 1)).has_value());
      element.name = tag.name;
      close(tag.name_span, token.span.end);
      return;
    }
    const bool certain = lower_case(tag.name) == lower_case(element.name) ||
                         (start_known && !end_known && is_sure_slip(tag.name, element.name, {}));
    diagnostics_
        .report(Code::bad_end_tag, tag.name_span,
                fmt::format("</{}> does not match the open element <{}>", excerpt(tag.name),
                            excerpt(element.name)))
        .fix(tag.name_span, element.name, certain);
    close(tag.name_span, token.span.end);
  }

  void close(const Span& end_name, std::size_t end) {
    OpenElement& last = open_.back();
    last.element.end_name_span = end_name;
    last.element.end_offset = static_cast<std::uint32_t>(end);
    last_closed_ = last.start_tag.begin;
    for (const Span& comment : last.allowances) {
      const bool trails = comment.begin > last_closed_;
      read_allowance(comment,
                     {&file_, trails ? file_.line(file_.line_at(last_closed_)).begin : last_closed_, end},
                     diagnostics_);
    }
    open_[open_.size() - 2].element.children.push_back(std::move(last.element));
    open_.pop_back();
  }

  /// Takes out of the last open element what comes after its end, as the content of a nameless one.
  XmlElement take_followers(const MissingEnd& end) {
    // Each open element hands them on in turn, so there is a bound; past it they go unchecked.
    constexpr std::size_t most_moved = 1'000'000;
    XmlElement& element = open_.back().element;
    XmlElement followers{.content = {element.content.text.substr(end.text), element.content.span}};
    const auto first = element.children.begin() + static_cast<std::ptrdiff_t>(end.children);
    moved_ += element.children.size() - end.children + followers.content.text.size() / sizeof(XmlElement);
    if (moved_ <= most_moved) {
      followers.children.assign(std::make_move_iterator(first),
                                std::make_move_iterator(element.children.end()));
    } else {
      followers.content.text.clear();
    }
    for (XmlElement& follower : followers.children) follower.text_offset -= end.text;
    element.children.erase(first, element.children.end());
    element.content.text.resize(end.text);
    Span& own = element.content.span;
    Span& other = followers.content.span;
    own = {&file_, std::min(own.begin, end.offset), std::min(own.end, end.offset)};
    other.begin =
        trim(followers.content.text).empty() ? other.end : std::clamp(end.offset, other.begin, other.end);
    return followers;
  }

  void adopt(XmlElement followers) {
    XmlElement& parent = open_.back().element;
    for (XmlElement& follower : followers.children) {
      follower.text_offset += parent.content.text.size();
      parent.children.push_back(std::move(follower));
    }
    add_text(followers.content.text, trimmed(followers.content.span));
  }

  void close_unclosed(std::size_t limit) {
    const MissingEnd end = find_missing_end(open_, limit);
    OpenElement& last = open_.back();
    const XmlElement& parent = open_[open_.size() - 2].element;
    const bool is_empty = end.offset == last.start_tag.end;
    XmlElement followers = take_followers(end);
    if (is_empty && last.element.name == parent.name && last.element.attributes.empty() &&
        (!parent.children.empty() || !parent.attributes.empty())) {
      const Span name = last.element.name_span;
      report_missing_slash(last.start_tag, name);
      open_.pop_back();
      close(name, end.offset);
    } else {
      // A tag that lacks its '>' has been reported.
      if (text_of(last.start_tag).ends_with('>')) report_unclosed(end);
      last.element.unclosed = true;
      close({}, end.offset);
    }
    adopt(std::move(followers));
  }

  void report_unclosed(const MissingEnd& end) {
    const OpenElement& last = open_.back();
    Diagnostic& diagnostic = diagnostics_.report(
        Code::unclosed_element, last.element.name_span,
        fmt::format("<{0}> is never closed; </{0}> is missing", excerpt(last.element.name)));
    if (end.offset == last.start_tag.end && last.rule != nullptr) {
      // With nothing in it or on it, it may as well be a stray tag.
      diagnostic.fix({&file_, end.offset - 1, end.offset}, "/>",
                     end.certain && (!last.element.attributes.empty() || !last.rule->value));
    } else {
      diagnostic.fix({&file_, end.offset, end.offset}, end_tag_for(last, end), end.certain);
    }
  }

  /// A file that was cut off is one mistake, and closing its elements would hide the loss.
  void close_cut_off(std::size_t limit) {
    const std::size_t end = trimmed({&file_, 0, limit}).end;
    std::string end_tags;
    for (auto each = open_.rbegin(); each + 1 != open_.rend(); ++each)
      end_tags += "</" + each->element.name + ">";
    const XmlElement& last = open_.back().element;
    diagnostics_
        .report(Code::unclosed_element, last.name_span,
                fmt::format("<{}> is never closed, nor are the elements around it; the file may be cut off",
                            excerpt(last.name)))
        .fix({&file_, end, end}, end_tags, false);
    while (open_.size() > 1) {
      open_.back().element.unclosed = true;
      close({}, end);
    }
  }

  std::vector<XmlElement> finish(const Span& end) {
    while (open_.size() > 1) {
      const XmlElement& last = open_.back().element;
      const bool cut_off = open_.size() > 2 && last.name != open_[open_.size() - 2].element.name &&
                           find_missing_end(open_, end.begin).children == last.children.size();
      cut_off ? close_cut_off(end.begin) : close_unclosed(end.begin);
    }
    for (const Span& comment : waiting_) read_allowance(comment, {&file_, 0, 0}, diagnostics_);
    XmlElement& document = open_.back().element;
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
  RootRules root_rules_;
  std::vector<OpenElement> open_;  ///< The first stands for the document.
  std::vector<Span> waiting_;      ///< Comments that will cover the next element.
  Span last_tag_;
  std::size_t last_closed_ = 0;  ///< Where the element that was closed last begins.
  std::size_t moved_ = 0;
};

}  // namespace

std::vector<XmlElement> read_xml_roots(const SourceFile& file, Diagnostics& diagnostics,
                                       RootRules root_rules) {
  return TreeBuilder(file, diagnostics, std::move(root_rules)).build();
}

std::optional<XmlElement> only_root(std::vector<XmlElement> roots, Diagnostics& diagnostics) {
  if (roots.empty()) return std::nullopt;
  if (roots.size() > 1)
    diagnostics.report(Code::xml_syntax, roots[1].name_span,
                       "a document has one root element, and this is a second");
  return std::move(roots.front());
}

}  // namespace troupe
