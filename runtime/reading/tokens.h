#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/reading/languages.h"
#include "runtime/reading/text_range.h"

namespace troupe::reading {

/// `none` is what lies beyond either end of the text. A `foreign` word is in a script that the voice cannot
/// read.
enum class TokenKind : std::uint8_t { none, word, foreign, digits, sign, emoji };

/// Letters of one script, or ASCII digits, or one sign, or one emoji.
struct Token {
  TokenKind kind = TokenKind::none;
  std::string text;
  std::string lower;  ///< The text in lower case.
  TextRange written;
  TextRange run;
  bool spaced = true;           ///< Space comes before it.
  bool elided = false;          ///< An apostrophe binds it to the token before: "API's", "l'API".
  bool shouted = false;         ///< It is one of several words in capitals.
  std::string_view expression;  ///< Of an emoji that is a face.

  bool is_word() const { return kind == TokenKind::word; }
  bool is_digits() const { return kind == TokenKind::digits; }
  bool is_alphanumeric() const { return is_word() || is_digits(); }
  bool is_capitalised() const;
  bool is_all_capitals() const;
  bool is_western() const;  ///< Digits or Latin letters. Other scripts may follow them with no space.
  bool is_dash() const { return text == "-" || text == "–"; }

  /// The value of at most 18 digits, and otherwise -1.
  std::int64_t value() const;
};

/// Any index may be asked for, even one that has wrapped below zero, so rules look around without checks.
class Tokens {
 public:
  explicit Tokens(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::size_t size() const { return tokens_.size(); }
  const Token& operator[](std::size_t at) const { return at < tokens_.size() ? tokens_[at] : beyond_; }
  void mark_shouted(std::size_t at) { tokens_[at].shouted = true; }

  /// Whether the token is `text`, with no space before it.
  bool glued(std::size_t at, std::string_view text) const;

  /// Whether the token is from `fewest` to `most` digits, with no space before it.
  bool glued_digits(std::size_t at, std::size_t fewest = 1, std::size_t most = std::string::npos) const;

  /// Whether the token is Latin letters or digits, with no space before it.
  bool continues(std::size_t at) const;

  /// Whether it continues other letters or digits, as the 3 of "MP3" does.
  bool is_suffix(std::size_t at) const { return continues(at) && (*this)[at - 1].is_western(); }

  /// Where `pattern` ends, if whole tokens from `at` spell it. A space in it may be missing from the text.
  /// With `any_case`, the pattern must be in lower case.
  std::optional<std::size_t> match(std::size_t at, std::string_view pattern, bool any_case = false) const;

 private:
  std::vector<Token> tokens_;
  Token beyond_;
};

Result<Tokens> tokenise(std::string_view text, const Language& language);

}  // namespace troupe::reading
