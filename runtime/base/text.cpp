#include "runtime/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace troupe {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

std::size_t leading_space(std::string_view text) {
  if (!text.empty() && is_space(text.front())) return 1;
  return text.starts_with(no_break_space) ? no_break_space.size() : 0;
}

std::size_t trailing_space(std::string_view text) {
  if (!text.empty() && is_space(text.back())) return 1;
  return text.ends_with(no_break_space) ? no_break_space.size() : 0;
}

/// Edits that turn one word into the other; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (const std::size_t length = leading_space(text)) text.remove_prefix(length);
  while (const std::size_t length = trailing_space(text)) text.remove_suffix(length);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    std::size_t length = 1;
    while (length < text.size() && leading_space(text.substr(length)) == 0) ++length;
    words.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::string list_words(std::span<const std::string> words, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : " " + std::string(conjunction) + " ";
    list += words[i];
  }
  return list;
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return length < text.size() ? shown + "..." : shown;
}

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t longest_compared = 100;
  if (typed.size() > longest_compared) return std::nullopt;
  const std::string wanted = lower_case(typed);
  const std::size_t most_edits = std::clamp<std::size_t>(wanted.size() / 3, 1, 4);
  std::optional<std::string> nearest;
  // Of names that are equally far, the one that begins most alike wins.
  std::pair<std::size_t, std::ptrdiff_t> best(most_edits, 1);
  for (const std::string& name : names) {
    if (name.size() > wanted.size() + most_edits || wanted.size() > name.size() + most_edits) continue;
    const std::string lower = lower_case(name);
    const std::pair score(edit_distance(wanted, lower),
                          wanted.begin() - std::ranges::mismatch(wanted, lower).in1);
    if (score < best && score.first < std::max(wanted.size(), name.size())) {
      best = score;
      nearest = name;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string> names,
                       const std::string& otherwise) {
  const std::optional<std::string> nearest = nearest_name(typed, names);
  return nearest ? "; did you mean '" + *nearest + "'?" : otherwise.empty() ? "" : "; " + otherwise;
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* next = uri.data() + i + 1;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(next, next + 2, byte, 16).ptr == next + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

DataLines::DataLines(std::string_view text) : rest_(text) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

std::optional<TextLine> DataLines::next() {
  while (!rest_.empty()) {
    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
    const std::string_view line = trim(rest_.substr(0, length));
    rest_.remove_prefix(length);
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++number_;
    if (!line.empty() && line.front() != '#') return TextLine{number_, line};
  }
  return std::nullopt;
}

}  // namespace troupe
