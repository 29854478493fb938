#include "compiler/xml/scanner.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>

#include "compiler/source/allowance_comments.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct QuoteMark {
  std::string_view text;
  bool is_double = true;

  bool is_curly() const { return text.size() > 1; }
};

constexpr std::array<QuoteMark, 11> quote_marks = {{{"\""},
                                                    {"'", false},
                                                    {"“"},
                                                    {"”"},
                                                    {"„"},
                                                    {"″"},
                                                    {"«"},
                                                    {"»"},
                                                    {"‘", false},
                                                    {"’", false},
                                                    {"‚", false}}};

/// The one that `text` starts with, or null.
const QuoteMark* leading_quote(std::string_view text) {
  if (text.empty() || (text[0] != '"' && text[0] != '\'' && text[0] != '\xE2' && text[0] != '\xC2'))
    return nullptr;
  for (const QuoteMark& mark : quote_marks) {
    if (text.starts_with(mark.text)) return &mark;
  }
  return nullptr;
}

bool is_xml_character(char32_t c) {
  return c == U'\t' || c == U'\n' || c == U'\r' || (c >= 0x20 && c < 0xD800) || (c >= 0xE000 && c < 0xFFFE) ||
         (c >= 0x10000 && c <= 0x10FFFF);
}

bool starts_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0xC3;
}

std::optional<char32_t> referenced_character(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char32_t>, 5> predefined = {
      {{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}}};
  for (const auto& [known, character] : predefined) {
    if (name == known) return character;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool hexadecimal = name.starts_with("#x");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  const auto [end, failure] = std::from_chars(name.begin(), name.end(), code, hexadecimal ? 16 : 10);
  if (failure != std::errc{} || end != name.end() || !is_xml_character(code)) return std::nullopt;
  return code;
}

}  // namespace

XmlScanner::XmlScanner(const SourceFile& file, Diagnostics& diagnostics)
    : file_(file), diagnostics_(diagnostics), text_(file.text()), readable_(check_characters()) {
  if (readable_) skip_code_fence();
}

bool XmlScanner::check_characters() {
  for (std::string_view left = text_; !left.empty();) {
    if (left.front() >= ' ' && left.front() <= '~') {
      left.remove_prefix(1);
      continue;
    }
    const std::size_t offset = text_.size() - left.size();
    const std::optional<char32_t> character = take_code_point(left);
    if (character && is_xml_character(*character)) continue;
    if (character) {
      diagnostics_.report(
          Code::bad_character, span(offset, offset + 1),
          fmt::format("the character U+{:04X} is not allowed in XML", static_cast<unsigned>(*character)));
    } else {
      diagnostics_.report(Code::bad_character, span(offset, offset + 1), "this is not UTF-8 text")
          .hint(R"(save the file as UTF-8, or begin it with <?xml version="1.0" encoding="ISO-8859-1"?>)");
    }
    return false;
  }
  return true;
}

void XmlScanner::skip_code_fence() {
  skip_spaces();
  const std::size_t first = at_;
  // A chat's reply often has a sentence before the fence, and another after it.
  constexpr std::size_t longest_preamble = 4096;
  if (const std::size_t line = rest().substr(0, longest_preamble).find("\n```");
      line != std::string_view::npos && std::isalpha(static_cast<unsigned char>(rest().front())) != 0)
    at_ += line + 1;
  if (!rest().starts_with("```") && !rest().starts_with("~~~")) return;
  const char mark = text_[at_];
  const Span opening = span(at_, std::min(text_.find_first_of("<\r\n", at_), text_.size()));
  at_ = opening.end;
  const auto past_line_end = [&](std::size_t offset) {
    const std::string_view after = text_.substr(offset);
    return offset + (after.starts_with("\r\n")                            ? 2
                     : after.starts_with('\n') || after.starts_with('\r') ? 1
                                                                          : 0);
  };
  const std::string_view body = trim(rest());
  const auto body_begin = static_cast<std::size_t>(body.data() - text_.data());
  const std::string fence(3, mark);
  const std::size_t last_line = body.ends_with(fence) ? std::string_view::npos : body.rfind('\n' + fence);
  // Words are never deleted unasked.
  const bool has_prose = first < opening.begin || last_line != std::string_view::npos;
  Diagnostic& diagnostic =
      diagnostics_
          .report(Code::code_fence, opening,
                  fmt::format("the document is inside a Markdown code fence, which is skipped{}",
                              has_prose ? " with the text around it" : ""))
          .fix(span(first, past_line_end(opening.end)), "", !has_prose);
  if (!body.ends_with(fence) && last_line == std::string_view::npos) return;
  const std::size_t closing =
      body_begin + (body.ends_with(fence) ? body.find_last_not_of(mark) : last_line) + 1;
  diagnostic.also_edit(span(closing, past_line_end(body_begin + body.size())));
  text_ = text_.substr(0, closing);
}

bool XmlScanner::take(std::string_view expected) {
  if (!rest().starts_with(expected)) return false;
  at_ += expected.size();
  return true;
}

void XmlScanner::skip_spaces() {
  do {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  } while (take("\xC2\xA0"));
}

Span XmlScanner::take_name() {
  const std::size_t begin = at_;
  for (; at_ < text_.size() && leading_quote(rest()) == nullptr; ++at_) {
    const char c = text_[at_];
    const bool continues = is_digit(c) || c == '-' || c == '.' || c == ':' || (c & 0xC0) == 0x80;
    if (!starts_name(c) && !(at_ > begin && continues)) break;
  }
  return span(begin, at_);
}

XmlToken XmlScanner::abandon(Code code, const Span& where, std::string message) {
  diagnostics_.report(code, where, std::move(message));
  readable_ = false;
  return {XmlToken::Kind::abandoned};
}

bool XmlScanner::skip_past(std::string_view closing, std::string_view what) {
  const std::size_t found = text_.find(closing, at_);
  if (found == nowhere) {
    abandon(Code::xml_syntax, span(at_, at_ + 2),
            fmt::format("this {} never ends; '{}' is missing", what, closing));
    return false;
  }
  at_ = found + closing.size();
  return true;
}

void XmlScanner::refuse_entity() {
  abandon(Code::entity_declaration, span(at_, at_ + 8),
          "entity declarations are refused; use <Param> and ${name} for a value that recurs");
}

void XmlScanner::skip_comment() {
  const std::size_t begin = at_ + 4;
  if (!skip_past("-->", "comment") || at_ - 3 <= begin) return;
  if (const Span inside = span(begin, at_ - 3); is_allowance(text_of(inside))) allowances_.push_back(inside);
}

void XmlScanner::skip_doctype() {
  const std::size_t begin = at_++;
  char quote = 0;
  bool in_subset = false;
  while (readable_ && at_ < text_.size()) {
    const char c = text_[at_];
    if (c == '<' && rest().starts_with("<!ENTITY")) {
      refuse_entity();
    } else if (c == '<' && (rest().starts_with("<!--") || rest().starts_with("<?"))) {
      skip_past(rest().starts_with("<?") ? "?>" : "-->", "DOCTYPE");
    } else if (c == '<' && rest().starts_with("<![CDATA[")) {
      skip_past("]]>", "DOCTYPE");
    } else {
      ++at_;
      if (quote != 0) {
        if (c == quote) quote = 0;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == '[' || c == ']') {
        in_subset = c == '[';
      } else if (c == '>' && !in_subset) {
        return;
      }
    }
  }
  if (readable_) abandon(Code::xml_syntax, span(begin, begin + 2), "this DOCTYPE never ends");
}

XmlToken XmlScanner::next() {
  while (readable_ && !diagnostics_.is_full()) {
    if (at_ >= text_.size()) return {XmlToken::Kind::end_of_file, span(text_.size(), text_.size())};
    const std::size_t begin = at_;
    if (text_[at_] != '<') return text_token();
    if (rest().starts_with("<!--")) {
      skip_comment();
    } else if (rest().starts_with("<!ENTITY")) {
      refuse_entity();
    } else if (rest().starts_with("<?")) {
      skip_past("?>", "declaration");
    } else if (rest().starts_with("<![CDATA[")) {
      if (!skip_past("]]>", "CDATA section")) break;
      const Span inside = span(begin + 9, at_ - 3);
      return {XmlToken::Kind::text, inside, {.content = {std::string(text_of(inside)), inside}}};
    } else if (rest().starts_with("<!") && lower_case(rest().substr(0, 9)) == "<!doctype") {
      skip_doctype();
    } else {
      return tag_token();
    }
  }
  return {XmlToken::Kind::abandoned};
}

XmlToken XmlScanner::text_token() {
  const std::size_t begin = at_;
  at_ = std::min(text_.find('<', at_ + 1), text_.size());
  return {XmlToken::Kind::text, span(begin, at_), {.content = {unescape(begin, at_), span(begin, at_)}}};
}

XmlToken XmlScanner::tag_token() {
  const std::size_t begin = at_++;
  const bool backslash = take("\\");
  const bool closes = backslash || take("/");
  XmlToken token{closes ? XmlToken::Kind::end_tag : XmlToken::Kind::start_tag};
  token.element.name_span = take_name();
  token.element.name = text_of(token.element.name_span);
  if (token.element.name.empty()) {
    diagnostics_
        .report(Code::xml_syntax, span(begin, begin + 1), "this '<' starts no tag; in text, write it as &lt;")
        .fix(span(begin, begin + 1), "&lt;", false);
    at_ = begin;
    return text_token();
  }
  if (backslash) {
    diagnostics_
        .report(Code::bad_end_tag, span(begin + 1, begin + 2),
                "an end tag starts with a forward slash, not a backslash")
        .fix(span(begin + 1, begin + 2), "/", true);
  }
  while (true) {
    const std::size_t last = at_;
    skip_spaces();
    if (take(">")) break;
    if (!closes && take("/>")) {
      token.kind = XmlToken::Kind::empty_tag;
      break;
    }
    if (!closes && take("\\>")) {
      diagnostics_
          .report(Code::bad_end_tag, span(at_ - 2, at_ - 1),
                  "an empty element ends with a forward slash, not a backslash")
          .fix(span(at_ - 2, at_ - 1), "/", true);
      token.kind = XmlToken::Kind::empty_tag;
      break;
    }
    if (at_ == text_.size() || text_[at_] == '<') {
      diagnostics_.report(Code::xml_syntax, span(begin, last), "this tag lacks its closing '>'")
          .fix(span(last, last), ">", closes && at_ < text_.size());
      break;
    }
    if (closes)
      return abandon(Code::xml_syntax, span(at_, at_ + 1), "an end tag holds only its name, then '>'");
    if (diagnostics_.is_full() || !read_attribute(token.element)) return {XmlToken::Kind::abandoned};
  }
  token.span = span(begin, at_);
  return token;
}

bool XmlScanner::read_attribute(XmlElement& element) {
  const Span name = take_name();
  skip_spaces();
  if (name.begin == name.end || !take("=")) {
    abandon(Code::xml_syntax, span(name.begin, std::max(name.end, name.begin + 1)),
            fmt::format(R"(an attribute such as name="value", or the '>' that ends <{}>, should be here)",
                        excerpt(element.name)));
    return false;
  }
  skip_spaces();
  const std::optional<Span> value =
      leading_quote(rest()) != nullptr ? read_quoted_value(name) : read_bare_value();
  if (!value) return false;
  element.attributes.push_back(
      {std::string(text_of(name)), name, {unescape(value->begin, value->end), *value}});
  return true;
}

/// Whether the tag ends there, or its next attribute begins.
bool XmlScanner::can_follow_value(std::size_t offset) const {
  constexpr std::size_t most_read = 200;
  const std::string_view after = trim(text_.substr(offset, most_read));
  if (after.empty() || after.starts_with('>') || after.starts_with("/>") || after.starts_with("\\>"))
    return true;
  const std::size_t equals = after.find('=');
  return equals != nowhere && starts_name(after.front()) &&
         std::ranges::all_of(trim(after.substr(0, equals)), [](char c) {
           return (c > ' ' && starts_name(c)) || is_digit(c) || c == '-' || c == ':';
         });
}

Span XmlScanner::read_bare_value() {
  const std::size_t begin = at_;
  while (at_ < text_.size() && !is_space(text_[at_]) && text_[at_] != '<' && text_[at_] != '>' &&
         !rest().starts_with("/>"))
    ++at_;
  const Span value = span(begin, at_);
  const std::string_view text = text_of(value);
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
    return c > ' ' && c <= '~' && c != '"' && c != '\'' && c != '=' && c != '\\' && c != '`';
  });
  diagnostics_.report(Code::xml_syntax, value, "an attribute's value needs quotes around it")
      .fix(value, fmt::format("\"{}\"", text), plain && can_follow_value(at_));
  return value;
}

std::optional<Span> XmlScanner::read_quoted_value(const Span& name) {
  const QuoteMark& opening = *leading_quote(rest());
  const std::size_t begin = at_ + opening.text.size();
  // A curly quote may be part of the value, so it closes the value only where the tag can go on after it.
  std::size_t straight = nowhere;
  std::size_t like = nowhere;
  std::size_t unlike = nowhere;
  for (std::size_t i = begin; i < text_.size() && text_[i] != '<'; ++i) {
    const QuoteMark* mark = leading_quote(text_.substr(i));
    if (mark == nullptr) continue;
    if (mark == &opening && !opening.is_curly()) {
      straight = i;
      break;
    }
    std::size_t& found = mark->is_double == opening.is_double ? like : unlike;
    if (found == nowhere && can_follow_value(i + mark->text.size())) found = i;
    if (opening.is_curly() && like != nowhere) break;
  }
  const bool is_sound = straight != nowhere && (like == nowhere || can_follow_value(straight + 1));
  const std::size_t end = is_sound ? straight : like != nowhere ? like : unlike;
  if (end == nowhere) {
    abandon(Code::xml_syntax, span(name.begin, begin),
            "this attribute's value has no closing quote, or holds a '<' that should be &lt;");
    return std::nullopt;
  }
  const QuoteMark& closing = *leading_quote(text_.substr(end));
  const Span whole = span(at_, end + closing.text.size());
  at_ = whole.end;
  const Span value = span(begin, end);
  if (is_sound) return value;
  std::string mended = "\"";
  for (const char c : text_of(value))
    mended += c == '"' ? std::string_view("&quot;") : std::string_view(&c, 1);
  const bool curly = opening.is_curly() || closing.is_curly();
  diagnostics_
      .report(
          curly ? Code::curly_quotes : Code::xml_syntax, whole,
          curly ? "these quotes are curly; XML needs straight ones" : "these two quotes are not of one kind")
      .fix(whole, mended + '"',
           text_of(value).find_first_of("=>") == nowhere ||
               (opening.is_curly() && closing.is_curly() && end == like));
  return value;
}

std::string XmlScanner::unescape(std::size_t begin, std::size_t end) {
  const std::string_view raw = text_.substr(0, end);
  std::string text;
  for (std::size_t ampersand = 0; !diagnostics_.is_full() && (ampersand = raw.find('&', begin)) != nowhere;) {
    text += raw.substr(begin, ampersand - begin);
    begin = ampersand + 1;
    const std::string_view ahead = raw.substr(begin, 12);
    const std::string_view name = ahead.substr(0, ahead.find_first_of("; \n&"));
    const bool terminated = ahead.substr(name.size()).starts_with(';') && !name.empty();
    if (const std::optional<char32_t> character = terminated ? referenced_character(name) : std::nullopt) {
      append_utf8(text, *character);
      begin += name.size() + 1;
      continue;
    }
    text += '&';
    diagnostics_
        .report(
            Code::bare_ampersand, span(ampersand, begin),
            terminated
                ? fmt::format(
                      "XML does not know '&{};'; write the character itself, or &amp; for an ampersand", name)
                : "a bare '&' must be written as &amp;")
        .fix(span(ampersand, begin), "&amp;", !terminated && !referenced_character(name));
  }
  return text += raw.substr(begin);
}

}  // namespace troupe
