#include "compiler/xml/scanner.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::array<std::string_view, 6> curly_quotes = {"“", "”", "„", "‘", "’", "″"};
constexpr std::size_t nowhere = std::string_view::npos;

bool starts_with_curly_quote(std::string_view text) {
  return std::ranges::any_of(curly_quotes, [&](std::string_view quote) { return text.starts_with(quote); });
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
  if (!rest().starts_with("```")) return;
  const Span opening = span(at_, std::min(text_.find_first_of("<\r\n", at_), text_.size()));
  diagnostics_.report(Code::code_fence, opening,
                      "the document is inside a Markdown code fence, which is skipped");
  at_ = opening.end;
  const std::string_view body = trim(rest());
  if (body.ends_with("```"))
    text_ = text_.substr(0, static_cast<std::size_t>(body.end() - text_.begin()) - 3);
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
  for (; at_ < text_.size() && !starts_with_curly_quote(rest()); ++at_) {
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

bool XmlScanner::skip_doctype() {
  const std::size_t begin = at_;
  const std::size_t bracket = text_.find_first_of("[>", at_);
  if (bracket != nowhere && text_[bracket] == '[' && !skip_past("]", "DOCTYPE")) return false;
  if (const std::size_t entity = text_.substr(0, at_).find("<!ENTITY", begin); entity != nowhere) {
    abandon(Code::entity_declaration, span(entity, entity + 8),
            "entity declarations are refused; use <Param> and ${name} for a value that recurs");
    return false;
  }
  return skip_past(">", "DOCTYPE");
}

XmlToken XmlScanner::next() {
  while (readable_) {
    if (at_ >= text_.size()) return {XmlToken::Kind::end_of_file, span(text_.size(), text_.size())};
    const std::size_t begin = at_;
    if (text_[at_] != '<') return text_token();
    if (rest().starts_with("<!--")) {
      skip_past("-->", "comment");
    } else if (rest().starts_with("<?")) {
      skip_past("?>", "declaration");
    } else if (rest().starts_with("<![CDATA[")) {
      if (!skip_past("]]>", "CDATA section")) break;
      const Span inside = span(begin + 9, at_ - 3);
      return {XmlToken::Kind::text, inside, {.content = {std::string(text_of(inside)), inside}}};
    } else if (lower_case(rest().substr(0, 9)) == "<!doctype") {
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
    if (at_ == text_.size() || text_[at_] == '<') {
      diagnostics_.report(Code::xml_syntax, span(begin, last), "this tag lacks its closing '>'")
          .fix(span(last, last), ">", false);
      break;
    }
    if (closes)
      return abandon(Code::xml_syntax, span(at_, at_ + 1), "an end tag holds only its name, then '>'");
    if (!read_attribute(token.element)) return {XmlToken::Kind::abandoned};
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
  const std::size_t opening = at_;
  const bool curly = starts_with_curly_quote(rest());
  const std::string_view quote = curly                                                 ? "\""
                                 : rest().starts_with('"') || rest().starts_with('\'') ? rest().substr(0, 1)
                                                                                       : "";
  const std::size_t begin = at_ += curly ? curly_quotes[0].size() : quote.size();
  const auto ends_value = [&] {
    if (quote.empty()) return is_space(text_[at_]) || text_[at_] == '>' || rest().starts_with("/>");
    return rest().starts_with(quote) || (curly && starts_with_curly_quote(rest()));
  };
  while (at_ < text_.size() && text_[at_] != '<' && !ends_value()) ++at_;
  if (at_ == text_.size() || text_[at_] == '<') {
    // A straight quote may have been closed by a curly one.
    for (at_ = begin; at_ < text_.size() && text_[at_] != '<' && !starts_with_curly_quote(rest());) ++at_;
    if (!starts_with_curly_quote(rest())) {
      abandon(Code::xml_syntax, span(name.begin, begin),
              "this attribute's value has no closing quote, or holds a '<' that should be &lt;");
      return false;
    }
  }
  const std::size_t end = at_;
  const bool closed_curly = !quote.empty() && starts_with_curly_quote(rest());
  at_ += closed_curly ? curly_quotes[0].size() : quote.size();
  if (curly || closed_curly || quote.empty()) {
    diagnostics_
        .report(quote.empty() ? Code::xml_syntax : Code::curly_quotes, span(opening, at_),
                quote.empty() ? "an attribute's value needs quotes around it"
                              : "these quotes are curly; XML needs straight ones")
        .fix(span(opening, at_), fmt::format("\"{}\"", text_of(span(begin, end))), true);
  }
  element.attributes.push_back({std::string(text_of(name)), name, {unescape(begin, end), span(begin, end)}});
  return true;
}

std::string XmlScanner::unescape(std::size_t begin, std::size_t end) {
  const std::string_view raw = text_.substr(0, end);
  std::string text;
  for (std::size_t ampersand = 0; (ampersand = raw.find('&', begin)) != nowhere;) {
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
        .fix(span(ampersand, begin), "&amp;", !terminated);
  }
  return text += raw.substr(begin);
}

}  // namespace troupe
