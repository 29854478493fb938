#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/reading/languages.h"
#include "runtime/reading/text_range.h"

namespace troupe {

/// An author's own reading of a word or a phrase.
struct Pronunciation {
  std::string text;
  std::string spoken;

  bool operator==(const Pronunciation&) const = default;
};

/// What follows a word, in rising order of strength.
enum class Boundary : std::uint8_t { none, comma, clause, statement, exclamation, question };

/// One word as a voice is to say it.
struct SpokenWord {
  std::string text;        ///< Letters, with apostrophes within. Never empty.
  TextRange written;       ///< The run between spaces that it reads, or helps to read.
  bool is_letter = false;  ///< A spelt letter, perhaps with "'s": "a" is then not the article.
  Boundary boundary = Boundary::none;
};

/// An emoji or an emoticon that an actor can show.
struct TextFace {
  TextRange written;
  std::string_view expression;  ///< One of the standard library's.
};

struct Reading {
  std::vector<SpokenWord> words;    ///< In order of `written`. There may be none.
  std::vector<TextFace> faces;      ///< In order.
  std::vector<TextRange> left_out;  ///< Signs that may mean something, but have no reading in the language.

  /// The words in lower case, with one space between them.
  std::string spoken() const;
};

/// Puts numbers, money, units, dates, signs and the like into words. A text that is largely in letters that
/// no voice of the language reads is an error; a stray word of them, a sign or an emoji never is.
Result<Reading> read_aloud(std::string_view text, const Language& language,
                           std::span<const Pronunciation> pronunciations = {});

}  // namespace troupe
