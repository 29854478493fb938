#pragma once

#include "runtime/reading/phrase.h"

/// Each rule reads one kind of thing that starts at the token `at`, or gives nothing. None looks further than
/// a fixed number of tokens beyond what it takes, which keeps the time in proportion to the text.
namespace troupe::reading {

std::optional<Phrase> read_address(const Passage& passage, std::size_t at);
std::optional<Phrase> read_abbreviation(const Passage& passage, std::size_t at);
std::optional<Phrase> read_initials(const Passage& passage, std::size_t at);
std::optional<Phrase> read_date(const Passage& passage, std::size_t at);
std::optional<Phrase> read_calendar_word(const Passage& passage, std::size_t at);
std::optional<Phrase> read_time(const Passage& passage, std::size_t at);
std::optional<Phrase> read_telephone_number(const Passage& passage, std::size_t at);
std::optional<Phrase> read_lettered_telephone_number(const Passage& passage, std::size_t at);
std::optional<Phrase> read_duration(const Passage& passage, std::size_t at);
std::optional<Phrase> read_heart(const Passage& passage, std::size_t at);
std::optional<Phrase> read_version(const Passage& passage, std::size_t at);
std::optional<Phrase> read_ordinal(const Passage& passage, std::size_t at);
std::optional<Phrase> read_decade(const Passage& passage, std::size_t at);
std::optional<Phrase> read_roman_numeral(const Passage& passage, std::size_t at);
std::optional<Phrase> read_height(const Passage& passage, std::size_t at);
std::optional<Phrase> read_money(const Passage& passage, std::size_t at);
std::optional<Phrase> read_measure(const Passage& passage, std::size_t at);
std::optional<Phrase> read_number(const Passage& passage, std::size_t at);
std::optional<Phrase> read_word(const Passage& passage, std::size_t at);

/// Gives nothing for punctuation, and for a sign with no reading.
std::optional<Phrase> read_sign(const Passage& passage, std::size_t at);

/// Empty where the language has none.
std::string minus_word(const Passage& passage);

/// "To", or "and" after "between", for a range that starts at the token `start`.
std::string_view range_word(const Passage& passage, std::size_t start);

/// What a German ordinal at `at` adds to its form in -e, as far as the words before it show.
std::string_view german_ordinal_ending(const Passage& passage, std::size_t at, bool is_masculine);

bool names_month_or_weekday(const Passage& passage, std::size_t at);

/// Whether a word such as "call" or "PIN" announces the digits at `at`.
bool follows_code_word(const Passage& passage, std::size_t at);

/// Whether the words before the digits at `at` make them a code, or the number of an order or the like.
bool is_announced_as_code(const Passage& passage, std::size_t at);

/// Whether the token is a word such as "order" or "account".
bool names_numbered_thing(const Token& token);

/// Finds the sentences and phrases in capitals, where "IT" and "US" are words.
void mark_shouting(Tokens& tokens, const Lexicon& lexicon);

/// Whether letters in lower case can be said as a word, by the look of them.
bool is_pronounceable(std::string_view letters);

}  // namespace troupe::reading
