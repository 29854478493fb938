#include "runtime/reading/markdown_source.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe::reading {
namespace {

/// Punctuation that means nothing in Markdown.
constexpr char mask = '%';

constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_operand(char c) { return is_ascii_letter(c) || is_digit(c); }

char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : ' '; }

std::vector<std::string_view> unindented_lines(std::string_view source) {
  std::vector<std::string_view> lines;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find_first_of("\r\n"));
    source.remove_prefix(line.size());
    source.remove_prefix(source.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, source.size()));
    lines.push_back(line.substr(std::min(line.size(), line.find_first_not_of(" \t"))));
  }
  return lines;
}

/// Where the bullet is, or the stop after the number, if the line begins with either.
std::optional<std::size_t> list_mark(std::string_view line) {
  const std::size_t digits = std::min(line.size(), line.find_first_not_of("0123456789"));
  const std::string_view marks = digits == 0 ? "-+*" : ".)";
  if (marks.find(byte_at(line, digits)) == std::string_view::npos || !is_space(byte_at(line, digits + 1)))
    return std::nullopt;
  return digits;
}

/// The length of a bullet that Markdown does not know, with the space after it; otherwise 0.
std::size_t typeset_bullet_length(std::string_view line) {
  for (const std::string_view bullet : {"•", "‣", "◦", "⁃", "▪", "●", "– "}) {
    if (line.starts_with(bullet) && !trim(line.substr(bullet.size())).empty())
      return line.find_first_not_of(" \t", bullet.size());
  }
  return 0;
}

/// "**Step 1:** Mix" or "**Step 1**: Mix".
bool has_bold_label(std::string_view line) {
  if (!line.starts_with("**") && !line.starts_with("__")) return false;
  const std::size_t close = line.find(line.substr(0, 2), 2);
  return close != std::string_view::npos &&
         (line[close - 1] == ':' || trim(line.substr(close + 2)).starts_with(':'));
}

/// Which lines have a bold label, and share their paragraph with another that has one.
std::vector<bool> find_labelled_items(std::span<const std::string_view> lines) {
  std::vector<bool> is_item(lines.size());
  std::size_t last = lines.size();
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].empty()) last = lines.size();
    if (!has_bold_label(lines[index])) continue;
    if (last < index) is_item[last] = is_item[index] = true;
    last = index;
  }
  return is_item;
}

/// A longer number is more likely a year.
bool may_be_item(std::string_view line) {
  if (typeset_bullet_length(line) > 0) return true;
  const std::optional<std::size_t> mark = list_mark(line);
  return mark && *mark <= 3 && !trim(line.substr(*mark + 1)).empty();
}

/// Masks what the parser would drop or stumble on, which is then the reader's to report.
void mask_bad_bytes(std::string& line) {
  for (std::string_view rest = line; !rest.empty();) {
    const std::size_t at = line.size() - rest.size();
    const std::optional<char32_t> character = take_code_point(rest);
    if (!character || (*character < ' ' && *character != '\t')) line[at] = mask;
  }
}

/// Whether `length` equal signs at `at` are arithmetic, a wildcard, "about" or part of a name.
bool is_literal(std::string_view run, std::size_t at, std::size_t length) {
  const char before = byte_at(run, at - 1);
  const char after = byte_at(run, at + length);
  const bool extension_follows = after == '.' && is_ascii_letter(byte_at(run, at + length + 1));
  switch (run[at]) {
    case '~': return length == 1;
    case '_': return extension_follows;
    case '*':
      if (length > 1) return is_digit(before) && is_digit(after);
      return extension_follows || before == '/' ||
             ((is_operand(before) || before == ')') && (is_operand(after) || after == '('));
    default: return false;
  }
}

void mask_literal_signs(std::string_view run, std::span<char> masked) {
  bool is_path = run.ends_with('\\');
  for (std::size_t at = 0; at < run.size(); ++at)
    is_path |= run[at] == '\\' && is_operand(byte_at(run, at + 1));
  for (std::size_t at = 0, length = 0; at < run.size(); at += length) {
    length = std::min(run.size(), run.find_first_not_of(run[at], at)) - at;
    const bool in_path = is_path && (run[at] == '\\' || (run[at] == '*' && byte_at(run, at - 1) == '\\'));
    if (in_path || is_literal(run, at, length)) std::ranges::fill(masked.subspan(at, length), mask);
  }
}

std::string masked_line(std::string_view line) {
  std::string masked(line);
  mask_bad_bytes(masked);
  if (line.starts_with("~~~")) return masked;
  for (const std::string_view run : split_words(line)) {
    mask_literal_signs(run, std::span(masked).subspan(static_cast<std::size_t>(run.data() - line.data())));
  }
  // "> 5" compares, and ">:(" frowns.
  if (line.starts_with('>') && trim(line.substr(1)).find_first_of("0123456789=:$") == 0) masked[0] = mask;
  // "[Anna]: Hello" would define a link, and vanish.
  const std::size_t label_end = line.starts_with('[') ? line.find("]:") : std::string_view::npos;
  if (label_end != std::string_view::npos && line.find("://") == std::string_view::npos)
    masked[label_end + 1] = mask;
  return masked;
}

void insert_markup(MarkdownSource& prepared, std::string_view markup) {
  prepared.text += markup;
  prepared.origins.resize(prepared.text.size(), MarkdownSource::inserted);
}

}  // namespace

MarkdownSource prepare_markdown(std::string_view source) {
  const std::vector<std::string_view> lines = unindented_lines(source);
  const bool has_list = std::ranges::count_if(lines, may_be_item) > 1;
  MarkdownSource prepared;
  std::string_view previous;
  const std::vector<bool> is_labelled_item = find_labelled_items(lines);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string_view line = lines[index];
    // The parser finds a table only between blank lines.
    if (line.starts_with('|') != previous.starts_with('|')) insert_markup(prepared, "\n");
    const bool expects_item = has_list || previous.ends_with(':') || previous.starts_with('#');
    // Like a hyphen, a dash may begin a line of prose.
    const std::size_t bullet = expects_item || !line.starts_with("–") ? typeset_bullet_length(line) : 0;
    if (bullet > 0 || is_labelled_item[index]) insert_markup(prepared, "- ");
    line.remove_prefix(bullet);
    std::string masked = masked_line(line);
    if (const std::optional<std::size_t> mark = list_mark(line)) {
      const bool is_item = bullet == 0 && may_be_item(line) && (expects_item || line.starts_with('*'));
      // A numbered item becomes a bulleted one that begins with its number.
      if (is_item && *mark > 0) insert_markup(prepared, "- ");
      if (!is_item || *mark > 0) masked[*mark] = mask;
    }
    prepared.text += masked;
    const auto offset = static_cast<std::size_t>(line.data() - source.data());
    for (std::size_t at = 0; at < line.size(); ++at) prepared.origins.push_back(offset + at);
    insert_markup(prepared, "\n");
    if (!line.empty()) previous = trim(line);
  }
  return prepared;
}

}  // namespace troupe::reading
