#include "player/serve/clause_cutter.h"

#include <algorithm>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/reading/markdown.h"

namespace troupe::live {
namespace {

/// Pauses are in addition to the margins of a speech. Lengths are in bytes.
struct ClauseRules {
  static constexpr Time comma = std::chrono::milliseconds(60);
  static constexpr Time sentence = std::chrono::milliseconds(200);
  static constexpr Time paragraph = std::chrono::milliseconds(300);
  static constexpr Time heading = std::chrono::milliseconds(450);
  /// A voice shapes a whole sentence best, but must not run dry while the next is synthesised. So a comma
  /// ends a clause that is half as long as all before it, or as long as this.
  static constexpr std::size_t long_clause = 100;
  static constexpr std::size_t longest_clause = 300;  ///< It is then cut after any word,
  static constexpr std::size_t longest_span = 1000;   ///< and then even within a word or within markup.
  static constexpr std::size_t context = 40;          ///< That may bear on how a stop is read.
  static constexpr std::size_t shortest_fence = 3;
};

bool ends_with_any(std::string_view text, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return text.ends_with(ending); });
}

/// These need no space after them.
bool ends_in_wide_mark(std::string_view word) { return ends_with_any(word, {"。", "！", "？", "，", "；"}); }

bool consists_of(std::string_view word, std::string_view signs) {
  return word.find_first_not_of(signs) == std::string_view::npos;
}

bool is_item_number(std::string_view word) {
  return word.size() >= 2 && word.size() <= 4 && ends_with_any(word, {".", ")"}) &&
         std::ranges::all_of(word.substr(0, word.size() - 1), is_digit);
}

/// The pause that the punctuation at the end of a text would ask for, if it has any.
std::optional<Time> pause_after(std::string_view text) {
  while (ends_with_any(text, {"\"", "'", ")", "*", "_", "”", "’", "»"}))
    text.remove_suffix(text.ends_with("»") ? 2 : ends_with_any(text, {"”", "’"}) ? 3 : 1);
  if (ends_with_any(text, {".", "!", "?", "…", "。", "！", "？", "।", "؟", "۔", "։", "።"}))
    return ClauseRules::sentence;
  // A number before a comma may be part of a date or of a list that is read as a whole.
  if (text.size() < 2 || is_digit(text[text.size() - 2])) return std::nullopt;
  return ends_with_any(text, {",", ";", ":", "—", "，", "；", "،"}) ? std::optional(ClauseRules::comma)
                                                                    : std::nullopt;
}

/// Marks that the reader of Markdown leaves in the text have not been closed yet.
bool has_open_span(std::string_view markdown) {
  if (markdown.find_first_of("*_~`[") == std::string_view::npos) return false;
  const std::string plain = read_markdown(markdown).text;
  if (plain.find('`') != std::string::npos || std::ranges::count(plain, '[') > std::ranges::count(plain, ']'))
    return true;
  return std::ranges::any_of(split_words(plain), [](std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of("(\"'"), word.size()));
    const std::size_t marks = word.starts_with("~~") ? 2 : word.find_first_not_of("*_");
    return marks > 0 && marks < word.size() && word[marks] != '.';
  });
}

bool is_face(std::string_view word, const Language& language) {
  const Result<Reading> reading = read_aloud(word, language);
  return reading && reading->words.empty() && !reading->faces.empty();
}

/// The cells of a table's row, as a list.
std::string cells_of(std::string_view row) {
  std::string list;
  while (!row.empty()) {
    const std::string_view cell = row.substr(0, row.find('|'));
    row.remove_prefix(std::min(cell.size() + 1, row.size()));
    if (!consists_of(cell, " :-")) (list += list.empty() ? "" : ", ") += trim(cell);
  }
  return list;
}

}  // namespace

std::string without_controls(std::string_view text) {
  std::string kept;
  for (const char32_t character : code_points_of(text)) {
    const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    if (character >= '\t' && character <= '\r') kept += ' ';
    if (!is_control && (character < 0xFFFD || character > 0xFFFF)) append_utf8(kept, character);
  }
  return kept;
}

std::vector<Clause> ClauseCutter::add(std::string_view piece) {
  for (const char byte : piece) fence_.empty() ? take(byte) : take_code(byte);
  return std::exchange(whole_, {});
}

std::vector<Clause> ClauseCutter::finish() { return add("\n\n"); }

void ClauseCutter::take(char byte) {
  const bool begins_character = (byte & 0xC0) != 0x80;
  if (is_space(byte) || (begins_character && word_.size() >= ClauseRules::longest_span)) end_word();
  if (byte == '\n') end_line();
  if (!is_space(byte)) word_ += byte;
  if (ends_in_wide_mark(word_)) end_word();
}

void ClauseCutter::take_code(char byte) {
  if (byte != '\n') {
    if (!is_space(byte) && byte != '>' && word_.size() < ClauseRules::longest_span) word_ += byte;
    return;
  }
  if (word_.starts_with(fence_) && consists_of(word_, fence_)) fence_.clear();
  word_.clear();
}

void ClauseCutter::end_word() {
  std::string word = without_controls(std::exchange(word_, {}));
  if (trim(word).empty()) return;
  const bool is_mark = line_ == LineKind::blank && begin_line(word);
  if (word.empty()) return;
  if (const std::optional<Time> pause = std::exchange(doubt_, std::nullopt); pause && ends_before(word))
    cut(*pause);
  if (text_.empty() && pause_ == ClauseRules::sentence && is_face(word, language_)) {
    whole_.push_back({.text = std::move(word), .is_afterthought = true});
    return;
  }
  (text_ += text_.empty() ? "" : " ") += word;
  if (!is_mark) cut_if_whole();
}

/// Whether the first word of a line is markup, which it may change.
bool ClauseCutter::begin_line(std::string& word) {
  if (consists_of(word, ">")) {
    word.clear();
    return true;
  }
  const bool is_bullet =
      word == "-" || word == "*" || word == "+" || word == "•" || word == "‣" || word == "◦";
  const bool is_rule = word.size() >= 3 && consists_of(word, "-*_=");
  line_ = consists_of(word, "#") || is_rule   ? LineKind::heading
          : is_bullet || is_item_number(word) ? LineKind::item
          : word.starts_with('|')             ? LineKind::row
                                              : LineKind::prose;
  // Chat models set off a line that begins in bold as they would an item.
  if (line_ != LineKind::prose || (word.starts_with("**") && !has_open_span(text_)))
    cut(line_ == LineKind::heading ? ClauseRules::heading : ClauseRules::paragraph);
  // Only this bullet makes an item of a line that stands alone.
  if (is_bullet) word = "*";
  if (is_rule) word.clear();
  return line_ != LineKind::prose;
}

void ClauseCutter::end_line() {
  const bool opens_code = open_fence();
  if (line_ == LineKind::row) text_ = cells_of(text_);
  if (line_ != LineKind::prose || opens_code)
    cut(line_ == LineKind::heading ? ClauseRules::heading : ClauseRules::paragraph);
  line_ = LineKind::blank;
  line_start_ = text_.size();
}

/// A fence that is not closed on its line opens a block of code, even after other words.
bool ClauseCutter::open_fence() {
  const std::string_view line = trim(std::string_view(text_).substr(line_start_));
  const char sign = line.starts_with("~~~") ? '~' : '`';
  std::size_t open = 0;
  for (std::size_t at = 0; (at = text_.find(std::string(ClauseRules::shortest_fence, sign),
                                            std::max(at, line_start_))) != std::string::npos;) {
    const std::size_t end = std::min(text_.find_first_not_of(sign, at), text_.size());
    fence_ = fence_.empty() ? text_.substr(at, end - at) : "";
    open = std::exchange(at, end);
  }
  if (!fence_.empty()) text_.resize(open);
  return !fence_.empty();
}

void ClauseCutter::cut_if_whole() {
  if (text_.size() >= ClauseRules::longest_span) return cut(Time());
  if (line_ == LineKind::row) return;
  const std::optional<Time> pause = pause_after(text_);
  const bool is_long = text_.size() >= ClauseRules::longest_clause;
  const bool may_end = pause == ClauseRules::sentence ||
                       (pause && text_.size() >= std::min(said_ / 2, ClauseRules::long_clause));
  if (!(may_end || is_long) || has_open_span(text_)) return;
  if (is_long) {
    // The voice is not to fall as if the sentence were over.
    if (!pause) text_ += ',';
    return cut(pause.value_or(Time()));
  }
  // "Dr." and "Tue," are read by what follows them. Most stops are not, and need not wait for it.
  const auto ends = [&](std::string_view next) { return ends_before(next); };
  if (std::ranges::all_of(std::array{"Smith", "and", "5", "Oct 7"}, ends)) return cut(*pause);
  if (pause == ClauseRules::sentence) doubt_ = pause;
}

/// Whether the clause is read the same by itself as before these words, and is then followed by a pause.
bool ClauseCutter::ends_before(std::string_view next) const {
  const std::string plain = read_markdown(text_).text;
  const std::size_t space =
      plain.size() > ClauseRules::context ? plain.rfind(' ', plain.size() - ClauseRules::context) : 0;
  const std::string tail = plain.substr(space != std::string::npos ? space : 0);
  const Result<Reading> alone = read_aloud(tail, language_);
  const Result<Reading> joined = read_aloud(tail + ' ' + std::string(next), language_);
  if (!alone || !joined || alone->words.empty()) return true;
  const std::size_t count = alone->words.size();
  return joined->words.size() >= count && joined->words[count - 1].boundary != Boundary::none &&
         std::ranges::equal(alone->words, std::span(joined->words).first(count), {}, &SpokenWord::text,
                            &SpokenWord::text);
}

void ClauseCutter::cut(Time pause) {
  if (const std::string_view text = trim(text_); !text.empty()) {
    said_ += text.size();
    whole_.push_back({std::string(text), pause_, pause_ >= ClauseRules::paragraph});
    pause_ = Time();
  }
  pause_ = std::max(pause_, pause);
  text_.clear();
  line_start_ = 0;
  doubt_.reset();
}

}  // namespace troupe::live
