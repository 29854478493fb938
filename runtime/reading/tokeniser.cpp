#include <algorithm>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/emoji.h"
#include "runtime/reading/lexicon.h"
#include "runtime/reading/silent_marks.h"
#include "runtime/reading/tokens.h"

namespace troupe::reading {
namespace {

constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

constexpr bool is_numeral(char32_t code) { return code >= '0' && code <= '9'; }
constexpr bool is_joiner(char32_t code) { return code == 0x200C || code == 0x200D; }
constexpr bool is_ordinal_indicator(char32_t code) { return code == U'º' || code == U'ª'; }
constexpr bool is_vulgar_fraction(char32_t code) {
  return (code >= U'¼' && code <= U'¾') || (code >= U'⅐' && code <= U'⅞');
}

/// Such as the Hawaiian ʻokina, which belongs to no one script.
constexpr bool is_modifier_letter(char32_t code) { return code >= 0x2B0 && code <= 0x2FF; }

/// Cuts one run into tokens.
class RunTokeniser {
 public:
  RunTokeniser(std::span<const Character> characters, TextRange run, const Language& language,
               std::vector<Token>& tokens)
      : characters_(characters), run_(run), language_(language), tokens_(tokens) {}

  void add_all() {
    while (at_ < characters_.size()) {
      const char32_t code = code_at(at_);
      Emoji emoji = find_emoticon(characters_.subspan(at_), code_at(at_ - 1));
      if (emoji.length == 0) emoji = find_emoji(characters_.subspan(at_));
      if (emoji.length > 0) {
        add(TokenKind::emoji, text_of(emoji.length), emoji.length).expression = emoji.expression;
      } else if (is_letter(code) && !is_ordinal_indicator(code) && !is_modifier_letter(code)) {
        add_word();
      } else {
        add_other(code);
      }
    }
  }

 private:
  char32_t code_at(std::size_t at) const { return at < characters_.size() ? characters_[at].code : U' '; }

  std::string text_of(std::size_t length) const {
    std::string text;
    for (const Character& character : characters_.subspan(at_, length)) append_utf8(text, character.code);
    return text;
  }

  /// A token of no length is one of several that a single character stands for.
  Token& add(TokenKind kind, std::string text, std::size_t length) {
    const std::size_t start = characters_[at_].written.offset;
    const std::size_t end = characters_[at_ + std::max<std::size_t>(length, 1) - 1].written.end();
    at_ += length;
    std::string lower = folded(text);
    tokens_.push_back({kind,
                       std::move(text),
                       std::move(lower),
                       {start, end - start},
                       run_,
                       std::exchange(spaced_, false),
                       std::exchange(elided_, false)});
    return tokens_.back();
  }

  /// Whether the apostrophe at `at` starts a possessive ending.
  bool starts_possessive(std::size_t at) const {
    return code_at(at + 1) == 's' && !is_letter(code_at(at + 2));
  }

  void add_word() {
    const Alphabet alphabet = alphabet_of(code_at(at_));
    const bool is_foreign = alphabet != Alphabet::latin && alphabet != language_.alphabet;
    // A lone Greek letter is a sign: π, µ.
    if (is_foreign && alphabet == Alphabet::greek && alphabet_of(code_at(at_ + 1)) != Alphabet::greek) {
      add(TokenKind::sign, text_of(1), 1);
      return;
    }
    const auto belongs = [&](char32_t code) {
      return is_letter(code) && !is_ordinal_indicator(code) &&
             (is_modifier_letter(code) || alphabet_of(code) == alphabet);
    };
    std::string text;
    std::size_t end = at_;
    for (;; ++end) {
      const char32_t code = code_at(end);
      if (code == '\'') {
        const bool is_article =
            text.size() <= 2 && is_among(lower_case(text), lexicon_of(language_).elided_words);
        if (is_article || starts_possessive(end) || !belongs(code_at(end + 1))) break;
      } else if (is_joiner(code)) {
        if (alphabet == Alphabet::latin || !(belongs(code_at(end + 1)) || is_mark(code_at(end + 1))))
          continue;
      } else if (is_mark(code)) {
        if (alphabet_of(code) != alphabet && alphabet_of(code) != Alphabet::latin) continue;
      } else if (!belongs(code)) {
        break;
      }
      append_utf8(text, code);
    }
    add(is_foreign ? TokenKind::foreign : TokenKind::word, std::move(text), end - at_);
  }

  void add_power() {
    add(TokenKind::sign, "^", 0);
    if (code_at(at_) == U'⁻') add(TokenKind::sign, "−", 1);
    std::string digits;
    while (superscripts.find(code_at(at_ + digits.size())) < 10)
      digits += static_cast<char>('0' + superscripts.find(code_at(at_ + digits.size())));
    if (!digits.empty()) add(TokenKind::digits, digits, digits.size());
  }

  /// "1½" becomes "1 1⁄2".
  void add_fraction(char32_t code) {
    const std::u32string parts = compatibility_form({&code, 1});
    spaced_ = spaced_ || is_numeral(code_at(at_ - 1));
    add(TokenKind::digits, to_utf8(parts.substr(0, 1)), 0);
    add(TokenKind::sign, "⁄", 0);
    add(TokenKind::digits, to_utf8(parts.substr(2)), 1);
  }

  bool binds_words() const {
    if (spaced_ || !tokens_.back().is_alphanumeric()) return false;
    // Turkish joins its endings to numbers in this way: "5'te".
    if (tokens_.back().is_digits())
      return starts_possessive(at_) || (language_.tag == "tr" && is_letter(code_at(at_ + 1)));
    return is_letter(code_at(at_ + 1)) || (is_numeral(code_at(at_ + 1)) && tokens_.back().text.size() <= 2);
  }

  void add_other(char32_t code) {
    if (is_numeral(code)) {
      std::size_t length = 1;
      while (is_numeral(code_at(at_ + length))) ++length;
      add(TokenKind::digits, text_of(length), length);
    } else if (superscripts.find(code) != std::u32string_view::npos) {
      add_power();
    } else if (is_vulgar_fraction(code)) {
      add_fraction(code);
    } else if (code == U'🔟') {
      add(TokenKind::digits, "10", 1);
    } else if (code == '\'' && binds_words()) {
      elided_ = true;
      ++at_;
    } else if (code == ' ' || code == U'\u20E3' || is_joiner(code) || is_mark(code) ||
               is_modifier_letter(code)) {
      // U+20E3 makes a keycap of the digit before it.
      spaced_ = spaced_ || code == ' ' || code == U'\u20E3';
      ++at_;
    } else {
      const char32_t sign = sign_pictured(code);
      add(TokenKind::sign, to_utf8({&sign, 1}), 1);
    }
  }

  std::span<const Character> characters_;
  TextRange run_;
  const Language& language_;
  std::vector<Token>& tokens_;
  std::size_t at_ = 0;
  bool spaced_ = true;
  bool elided_ = false;
};

}  // namespace

Result<Tokens> tokenise(std::string_view text, const Language& language) {
  const std::vector<std::string_view> runs = split_words(text);
  std::vector<Token> tokens;
  tokens.reserve(2 * runs.size());
  for (const std::string_view run : runs) {
    const TextRange range{static_cast<std::size_t>(run.data() - text.data()), run.size()};
    const Result<std::vector<Character>> characters = plain_characters(run, range.offset, language);
    if (!characters) return characters.error();
    RunTokeniser(*characters, range, language, tokens).add_all();
  }
  return Tokens(without_silent_marks(std::move(tokens)));
}

}  // namespace troupe::reading
