#pragma once

#include "runtime/reading/phrase.h"

/// Finding numbers among tokens, and putting them into words.
namespace troupe::reading {

/// `none` is for counting aloud, where no noun follows.
enum class Gender : std::uint8_t { none, masculine, feminine };

/// A number as it is written: "1,200.50", "3/4" or "2 1/2".
struct Numeral {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string whole;     ///< Digits. Empty in ".5" and "3/4".
  std::string decimals;  ///< Digits.
  std::int64_t numerator = 0;
  std::int64_t denominator = 0;  ///< 0 where there is no fraction.

  bool is_whole() const { return decimals.empty() && denominator == 0; }
  bool is_one() const { return is_whole() && whole == "1"; }

  /// A decimal that takes the same form of a noun.
  std::string for_plural_rules() const;
};

std::optional<Numeral> find_numeral(const Passage& passage, std::size_t at);

/// A guess from the noun's ending, where the lexicon does not list it.
Gender gender_of(const Passage& passage, std::string_view noun);

/// Digits, where the language has no words for them.
std::string cardinal_words(const Passage& passage, std::int64_t number, Gender gender = Gender::none);
std::string ordinal_words(const Passage& passage, std::int64_t number, Gender gender = Gender::masculine);
std::string year_words(const Passage& passage, std::int64_t year);
std::string digit_words(const Passage& passage, std::string_view digits);

/// As one number, unless there are too many digits or they start with a zero.
std::string whole_number_words(const Passage& passage, std::string_view digits, Gender gender = Gender::none);

Phrase say_numeral(const Passage& passage, const Numeral& numeral, Gender gender = Gender::none);

/// For a number from 0 to below 10^16.
std::string kana_number(std::int64_t number);

}  // namespace troupe::reading
