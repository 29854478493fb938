#include "compiler/siml/markup_edits.h"

#include <fmt/core.h>
#include <algorithm>

namespace troupe::siml {

std::string comments_in(std::string_view markup, std::string_view ending) {
  std::string comments;
  for (std::size_t at = markup.find("<!"); at != std::string_view::npos; at = markup.find("<!", at)) {
    const bool is_comment = markup.substr(at).starts_with("<!--");
    const std::size_t end = is_comment || markup.substr(at).starts_with("<![CDATA[")
                                ? markup.find(is_comment ? "-->" : "]]>", at + 4)
                                : at + 1;
    if (is_comment && end != std::string_view::npos)
      comments.append(markup.substr(at, end + 3 - at)) += ending;
    at = end;
  }
  return comments;
}

void add_within(Lines& lines, std::string start_tag, const Lines& inner, std::string_view name) {
  lines.push_back(std::move(start_tag));
  for (const std::string& line : inner) lines.push_back("  " + line);
  lines.push_back(fmt::format("</{}>", name));
}

void MarkupEdits::replace(const Span& span, std::string markup) {
  const std::string comments = comments_in(text_.substr(span.begin, span.end - span.begin));
  markup.insert(std::min(markup.rfind("</"), markup.size()), comments);
  splices_.push_back({span.begin, span.end, std::move(markup)});
}

void MarkupEdits::replace(const XmlElement& element, std::string markup) {
  replace(Span{element.name_span.file, start_of(element), element.end_offset}, std::move(markup));
}

std::size_t MarkupEdits::blanks_before(std::size_t offset) const {
  while (offset > 0 && (text_[offset - 1] == ' ' || text_[offset - 1] == '\t')) --offset;
  return offset;
}

void MarkupEdits::remove(const XmlElement& element) {
  if (!comments_in(text_.substr(start_of(element), element.end_offset - start_of(element))).empty())
    return replace(element, "");
  const std::size_t begin = blanks_before(start_of(element));
  const std::size_t next = text_.find_first_not_of(" \t\r", element.end_offset);
  const bool is_alone = begin > 0 && text_[begin - 1] == '\n' && next < text_.size() && text_[next] == '\n';
  splices_.push_back({is_alone ? begin : start_of(element), is_alone ? next + 1 : element.end_offset, ""});
}

void MarkupEdits::append(const XmlElement& parent, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  const std::size_t start = start_of(parent);
  const std::size_t line_start = text_.rfind('\n', start) + 1;
  constexpr std::size_t deepest = 40;
  const std::string_view indent =
      text_.substr(line_start, std::min(deepest, text_.find_first_not_of(" \t", line_start) - line_start));
  std::string added;
  for (const std::string& line : lines) added += fmt::format("{}  {}\n", indent, line);
  if (parent.end_name_span.file == nullptr) {
    splices_.push_back({text_.rfind('/', parent.end_offset - 1), parent.end_offset,
                        fmt::format(">\n{}{}</{}>", added, indent, parent.name)});
    return;
  }
  const std::size_t end_tag = inside_of(parent).end;
  const std::size_t blanks = blanks_before(end_tag);
  if (text_[blanks - 1] == '\n') {
    splices_.push_back({blanks, blanks, std::move(added)});
  } else {
    splices_.push_back({end_tag, end_tag, fmt::format("\n{}{}", added, indent)});
  }
}

std::string MarkupEdits::apply(std::size_t begin, std::size_t end) const {
  std::vector<const Splice*> ordered;
  ordered.reserve(splices_.size());
  for (const Splice& splice : splices_) ordered.push_back(&splice);
  std::ranges::stable_sort(ordered, {}, [](const Splice* each) { return std::pair(each->begin, each->end); });
  std::string changed;
  for (const Splice* splice : ordered) {
    changed.append(text_.substr(begin, splice->begin - begin)).append(splice->markup);
    begin = splice->end;
  }
  return changed.append(text_.substr(begin, end - begin));
}

std::size_t start_of(const XmlElement& element) {
  return element.name_span.file->text().rfind('<', element.name_span.begin);
}

Span inside_of(const XmlElement& element) {
  const SourceFile* file = element.name_span.file;
  if (element.end_name_span.file == nullptr) return {file, element.end_offset, element.end_offset};
  const std::string_view text = file->text();
  std::size_t at = element.name_span.end;
  // A quoted value may hold a '>'.
  while (at < text.size() && text[at] != '>')
    at =
        text[at] == '"' || text[at] == '\'' ? std::min(text.find(text[at], at + 1), text.size()) + 1 : at + 1;
  const std::size_t end = text.rfind('<', element.end_name_span.begin);
  return {file, std::min(at + 1, end), end};
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (text.substr(i).starts_with("${")) safe += '$';
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\n' || c == '\t') {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace troupe::siml
