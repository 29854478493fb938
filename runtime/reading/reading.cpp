#include "runtime/reading/reading.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "runtime/reading/characters.h"
#include "runtime/reading/rules.h"
#include "runtime/reading/transcript.h"

namespace troupe::reading {
namespace {

/// From the most particular to the most general.
constexpr std::array rules_in_order = {read_heart,
                                       read_calendar_word,
                                       read_abbreviation,
                                       read_address,
                                       read_date,
                                       read_duration,
                                       read_time,
                                       read_lettered_telephone_number,
                                       read_telephone_number,
                                       read_version,
                                       read_ordinal,
                                       read_decade,
                                       read_height,
                                       read_money,
                                       read_measure,
                                       read_number,
                                       read_roman_numeral,
                                       read_sign,
                                       read_initials,
                                       read_word};

/// A pronunciation, ready to be matched.
struct AuthorsTerm {
  Tokens tokens;
  bool minds_case = false;
  std::string_view spoken;
};

/// By their first token in lower case; the longest come first.
using AuthorsTerms = std::map<std::string, std::vector<AuthorsTerm>>;

AuthorsTerms index_terms(std::span<const Pronunciation> pronunciations, const Language& language) {
  AuthorsTerms terms;
  for (const Pronunciation& pronunciation : pronunciations) {
    Result<Tokens> tokens = tokenise(pronunciation.text, language);
    if (!tokens || tokens->size() == 0) continue;
    std::vector<AuthorsTerm>& alike = terms[(*tokens)[0].lower];
    alike.push_back(
        {std::move(*tokens), folded(pronunciation.text) != pronunciation.text, pronunciation.spoken});
  }
  for (auto& [first, alike] : terms) {
    std::ranges::stable_sort(alike, std::greater(), [](const AuthorsTerm& term) {
      return std::pair(term.tokens.size(), term.minds_case);
    });
  }
  return terms;
}

bool stands_at(const AuthorsTerm& term, const Tokens& tokens, std::size_t at) {
  const std::size_t length = term.tokens.size();
  for (std::size_t index = 0; index < length; ++index) {
    const Token& wanted = term.tokens[index];
    const Token& found = tokens[at + index];
    if (term.minds_case ? wanted.text != found.text : wanted.lower != found.lower) return false;
    if (index > 0 && wanted.spaced != found.spaced) return false;
  }
  const auto cuts_word = [&](std::size_t cut) {
    return tokens.continues(cut) && tokens[cut - 1].is_alphanumeric() && tokens[cut].is_western() &&
           tokens[cut - 1].is_western();
  };
  return !cuts_word(at) && !cuts_word(at + length);
}

const AuthorsTerm* term_at(const AuthorsTerms& terms, const Tokens& tokens, std::size_t at) {
  const auto alike = terms.find(tokens[at].lower);
  if (alike == terms.end()) return nullptr;
  const auto found =
      std::ranges::find_if(alike->second, [&](const auto& term) { return stands_at(term, tokens, at); });
  return found == alike->second.end() ? nullptr : &*found;
}

std::optional<Phrase> phrase_at(const Passage& passage, std::size_t at) {
  const Token& token = passage.tokens[at];
  if (token.elided && token.text == "s") return Phrase{.end = at + 1}.say("s", at);
  for (const auto rule : rules_in_order) {
    if (std::optional<Phrase> phrase = rule(passage, at)) return phrase;
  }
  return std::nullopt;
}

/// A few words in another script are a quotation. More of them mean that the language is wrongly chosen.
std::optional<Error> refuse_foreign(const Passage& passage, std::span<const std::size_t> foreign,
                                    bool may_leave_out) {
  if (foreign.empty()) return std::nullopt;
  const Tokens& tokens = passage.tokens;
  const auto letters_of = [&](std::size_t at) {
    return std::ranges::count_if(code_points(tokens[at].text), is_letter);
  };
  std::ptrdiff_t foreign_letters = 0;
  for (const std::size_t at : foreign) {
    // Japanese without its kanji would say something else.
    const char32_t first = first_code_point(tokens[at].text);
    if (passage.language.alphabet == Alphabet::japanese && alphabet_of(first) == Alphabet::han)
      return unspeakable(first, passage.language);
    foreign_letters += letters_of(at);
  }
  std::ptrdiff_t letters = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) letters += letters_of(at);
  if (may_leave_out && 3 * foreign_letters < letters) return std::nullopt;
  return unspeakable(first_code_point(tokens[foreign.front()].text), passage.language);
}

/// Nothing may be left out of a pronunciation's replacement, since no range of the text could report it.
Result<Reading> read_text(std::string_view text, const Language& language, LocaleData& locale,
                          const AuthorsTerms& terms, bool is_replacement = false) {
  Result<Tokens> tokens = tokenise(text, language);
  if (!tokens) return tokens.error();
  Passage passage{*tokens, language, lexicon_of(language), locale};
  mark_shouting(*tokens, passage.lexicon);
  Transcript transcript(passage);
  std::vector<std::size_t> foreign;
  for (std::size_t at = 0; at < tokens->size();) {
    std::optional<Phrase> phrase;
    if (const AuthorsTerm* term = term_at(terms, *tokens, at)) {
      const Result<Reading> replacement = read_text(term->spoken, language, locale, {}, true);
      if (!replacement) return replacement.error();
      phrase = Phrase{.end = at + term->tokens.size()};
      for (const SpokenWord& word : replacement->words)
        phrase->words.push_back({word.text, at, word.is_letter, word.boundary});
    } else if ((*tokens)[at].kind == TokenKind::foreign) {
      foreign.push_back(at);
    } else {
      phrase = phrase_at(passage, at);
    }
    passage.follows_quantity = phrase && phrase->is_quantity;
    if (phrase) {
      const std::size_t start = std::exchange(at, phrase->end);
      transcript.add(std::move(*phrase), start);
    } else {
      transcript.add_unspoken(at++);
    }
  }
  if (const std::optional<Error> error = refuse_foreign(passage, foreign, !is_replacement)) return *error;
  return transcript.finish();
}

}  // namespace
}  // namespace troupe::reading

namespace troupe {

std::string Reading::spoken() const {
  std::string text;
  for (const SpokenWord& word : words) text += (text.empty() ? "" : " ") + reading::folded(word.text);
  return text;
}

Result<Reading> read_aloud(std::string_view text, const Language& language,
                           std::span<const Pronunciation> pronunciations) {
  reading::LocaleData locale(language);
  return reading::read_text(text, language, locale, reading::index_terms(pronunciations, language));
}

}  // namespace troupe
