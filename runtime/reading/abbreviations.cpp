#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// Where it ends, before its last full stop. Titles are also written with none.
std::optional<std::size_t> end_of_letters(const Passage& passage, const Abbreviation& abbreviation,
                                          std::size_t at) {
  const Tokens& tokens = passage.tokens;
  std::string_view letters = abbreviation.written;
  const bool has_stop = letters.ends_with('.');
  if (has_stop) letters.remove_suffix(1);
  std::optional<std::size_t> end = tokens.match(at, letters);
  if (!end && (letters.size() > 1 || abbreviation.stands == Stands::before_number) &&
      (!tokens[at].is_all_capitals() || tokens.glued(at + 1, ".")))
    end = tokens.match(at, letters, true);
  if (!end || tokens[*end].elided) return std::nullopt;
  const bool may_lack_stop = !has_stop || (abbreviation.stands == Stands::before_name && letters.size() > 1);
  return may_lack_stop || tokens.glued(*end, ".") ? end : std::nullopt;
}

/// Whether a name comes before, as in "Baker St." and "5th Ave.".
bool follows_name(const Passage& passage, std::size_t at) {
  const Token& before = passage.tokens[at - 1];
  if (before.is_capitalised())
    return !passage.starts_sentence(at - 1) || !passage.tokens[at + 2].is_capitalised();
  return before.is_word() && passage.tokens.is_suffix(at - 1);
}

bool fits_place(const Passage& passage, const Abbreviation& abbreviation, std::size_t at, std::size_t next) {
  const Token& after = passage.tokens[next];
  switch (abbreviation.stands) {
    case Stands::before_name:
      return passage.tokens[at].is_capitalised() && !passage.tokens.glued(at - 1, "&") &&
             (after.is_capitalised() || after.text == "et" || abbreviation.written.size() > 2);
    case Stands::after_name: return follows_name(passage, at) && passage.tokens[at].is_capitalised();
    case Stands::before_number:
      // "No. 5 more minutes." is a refusal.
      if (passage.tokens[at].lower == "no" && passage.starts_sentence(at) && after.text != "1" &&
          may_be_counted(passage, next + 1))
        return false;
      return after.is_digits() || is_among(after.text, "$ £ €");
    case Stands::after_number: return passage.follows_quantity;
    default: return true;
  }
}

}  // namespace

std::optional<Phrase> read_abbreviation(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& token = tokens[at];
  if (!token.is_word() || token.elided) return std::nullopt;
  for (const Abbreviation& abbreviation : passage.lexicon.abbreviations) {
    if (abbreviation.written[0] != token.text[0] && abbreviation.written[0] != token.lower[0]) continue;
    const std::optional<std::size_t> end = end_of_letters(passage, abbreviation, at);
    if (!end) continue;
    const std::size_t next = tokens.glued(*end, ".") ? *end + 1 : *end;
    // "dr.smith@example.org" is an address.
    const bool runs_on =
        tokens.continues(next) && tokens[next].is_word() && !tokens[next].is_capitalised() && next > *end;
    if (runs_on || !fits_place(passage, abbreviation, at, next)) continue;
    const bool is_title = abbreviation.stands == Stands::before_name;
    // "Dr. Smith" is a doctor even after a name, but "Elm Dr. The house" is not.
    if (abbreviation.stands == Stands::after_name && tokens[next].is_capitalised() &&
        passage.past_stop(*end) == next && abbreviation.written == "dr")
      continue;
    const bool leads = is_title || abbreviation.stands == Stands::before_word ||
                       abbreviation.stands == Stands::before_number;
    const bool name_may_follow =
        abbreviation.stands != Stands::last && abbreviation.stands != Stands::after_number;
    Phrase phrase{.end = passage.past_stop(*end, name_may_follow),
                  .is_quantity = abbreviation.stands == Stands::after_number};
    if (leads && next < tokens.size()) phrase.end = next;

    const bool is_singular = abbreviation.stands == Stands::after_number && tokens[at - 1].text == "1";
    return phrase.say(form_of(abbreviation.spoken, !is_singular), at);
  }
  return std::nullopt;
}

std::optional<Phrase> read_initials(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const auto is_initial = [&](std::size_t letter) {
    return tokens[letter].is_word() && tokens[letter].text.size() == 1;
  };
  if (!is_initial(at) || tokens[at].elided || tokens.continues(at + 1) || !tokens.glued(at + 1, "."))
    return std::nullopt;
  Phrase phrase;
  std::size_t last = at;
  for (phrase.spell(tokens[at].text, at);
       tokens.glued(last + 1, ".") && tokens.continues(last + 2) && is_initial(last + 2); last += 2)
    phrase.spell(tokens[last + 2].text, last + 2);
  phrase.end = passage.past_stop(last + 1);
  if (last > at) return phrase;
  // One letter is an initial only before a name: "J. K. Rowling", but "So did I. Tom left."
  const bool before_initial = is_initial(at + 2) && tokens.glued(at + 3, ".");
  if (!tokens[at].is_capitalised() || !tokens[at + 2].is_capitalised() ||
      (tokens.is_suffix(at) && tokens[at - 1].is_digits()))
    return std::nullopt;
  if (before_initial) phrase.end = at + 2;
  const bool is_label = tokens[at].text == "I" || tokens[at - 1].text == "º" ||
                        is_among(tokens[at - 1].lower, passage.lexicon.numbered_things);
  return phrase.end == at + 2 && (before_initial || !is_label) ? std::optional(phrase) : std::nullopt;
}

}  // namespace troupe::reading
