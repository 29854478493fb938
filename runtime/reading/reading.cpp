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
constexpr std::array rules_in_order = {
    read_calendar_word, read_abbreviation,  read_address, read_date,     read_time,  read_telephone_number,
    read_version,       read_ordinal,       read_decade,  read_height,   read_money, read_measure,
    read_number,        read_roman_numeral, read_sign,    read_initials, read_word};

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

Result<Reading> read_text(std::string_view text, const Language& language, LocaleData& locale,
                          const AuthorsTerms& terms) {
  Result<Tokens> tokens = tokenise(text, language);
  if (!tokens) return tokens.error();
  Passage passage{*tokens, language, lexicon_of(language), locale};
  mark_shouting(*tokens, passage.lexicon);
  Transcript transcript(passage);
  for (std::size_t at = 0; at < tokens->size();) {
    std::optional<Phrase> phrase;
    if (const AuthorsTerm* term = term_at(terms, *tokens, at)) {
      const Result<Reading> replacement = read_text(term->spoken, language, locale, {});
      if (!replacement) return replacement.error();
      phrase = Phrase{.end = at + term->tokens.size()};
      for (const SpokenWord& word : replacement->words)
        phrase->words.push_back({word.text, at, word.is_letter, word.boundary});
    } else if ((*tokens)[at].kind == TokenKind::foreign) {
      return unspeakable(first_code_point((*tokens)[at].text), language);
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
