#include "runtime/reading/numerals.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {

const Lexicon english_lexicon{
    .grammar = Grammar::english, .signs = "point=point|&=and", .letter_words = "a i"};
const Lexicon german_lexicon{};
const Lexicon french_lexicon{};
const Lexicon spanish_lexicon{};
const Lexicon& small_lexicon(std::string_view) { return german_lexicon; }

std::optional<Phrase> read_number(const Passage& passage, std::size_t at) {
  const std::optional<Numeral> numeral = find_numeral(passage, at);
  return numeral ? std::optional(say_numeral(passage, *numeral)) : std::nullopt;
}

std::optional<Phrase> read_address(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_abbreviation(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_initials(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_date(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_calendar_word(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_time(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_telephone_number(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_version(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_ordinal(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_decade(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_roman_numeral(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_height(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_money(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_measure(const Passage&, std::size_t) { return std::nullopt; }
std::optional<Phrase> read_sign(const Passage&, std::size_t) { return std::nullopt; }

}  // namespace troupe::reading
