#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/reading/languages.h"

/// The words of each language that ICU does not know. In all that is to be spoken, a word in capitals is
/// spelt.
namespace troupe::reading {

/// The languages with rules of their own.
enum class Grammar : std::uint8_t { english, german, french, spanish, other };

/// Words with one space between them.
using WordList = std::string_view;

/// Pairs of the form "written=spoken", with '|' between them.
using Glossary = std::string_view;

bool is_among(std::string_view word, WordList list);
bool has_ending(std::string_view word, WordList endings);

/// Empty where `written` is not in the glossary.
std::string_view look_up(std::string_view written, Glossary glossary);

/// One of "half,halves". A word with one form has no comma.
std::string_view form_of(std::string_view forms, bool is_plural);

/// Where an abbreviation stands, which tells whether its full stop may also end a sentence.
enum class Stands : std::uint8_t {
  anywhere,
  before_word,
  before_name,
  after_name,
  before_number,
  after_number,
  last
};

struct Abbreviation {
  std::string_view written;  ///< In lower case, it also matches with a capital. A space in it is optional.
  std::string_view spoken;
  Stands stands = Stands::anywhere;
};

/// The everyday name of a currency, where ICU's is too formal: "dollars" for "US dollars".
struct CurrencyWords {
  std::string_view sign, one, many, one_cent, many_cents;
};

struct Lexicon {
  Grammar grammar = Grammar::other;

  /// The words for signs, and under names such as "point" and "range" for what a sign means in one place.
  Glossary signs;
  Glossary letter_names;  ///< Of Greek letters.
  Glossary scales;        ///< What follows an amount, to its power of ten: "million=6".
  Glossary scale_words;   ///< By power of ten: "6=million,millions".
  Glossary fractions;     ///< By denominator, where it is not the ordinal: "2=half,halves".
  Glossary periods;       ///< After a slash: "month=a month".
  Glossary units;         ///< The language's own symbols, to ICU's names.
  Glossary respellings;   ///< Whole words, as written.
  std::span<const Abbreviation> abbreviations;
  std::span<const CurrencyWords> currencies;

  WordList month_stems;    ///< The shortest form of each name, from January.
  WordList weekday_stems;  ///< From Sunday.
  WordList letter_words;   ///< Single letters that are words.
  WordList elided_words;   ///< What loses its vowel before a name: "l" in "l'API".
  WordList short_words;    ///< Words of two or three letters, which in capitals are shouted and not spelt.
  WordList acronyms;       ///< Spelt, although they could be pronounced.
  WordList
      function_words;   ///< No nouns: a number does not count them, and with a capital they start a sentence.
  WordList year_cues;   ///< A number after one of these is a year, if it can be.
  WordList code_words;  ///< Digits after one of these are read one by one.
  WordList numbered_things;  ///< A Roman numeral after one of these is a cardinal.
  WordList rulers;           ///< A Roman numeral after one of these is a regnal number.
  WordList feminine_nouns, feminine_endings, masculine_nouns;
};

const Lexicon& lexicon_of(const Language& language);

extern const Lexicon english_lexicon;
extern const Lexicon german_lexicon;
extern const Lexicon french_lexicon;
extern const Lexicon spanish_lexicon;

/// By the language's tag without its region. It is empty for most.
const Lexicon& small_lexicon(std::string_view code);

}  // namespace troupe::reading
