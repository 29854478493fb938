#include <array>

#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// After these, a German ordinal ends in -en.
constexpr WordList german_oblique_words =
    "am im vom zum zur beim den dem des einem einen einer eines jeden jedem seinem seinen seiner ihrem ihren "
    "ihrer "
    "meinem meinen meiner deinem deinen unserem unseren diesem diesen";
constexpr WordList german_plain_articles =
    "der die das ins ans eine jede jeder jedes seine ihre meine unsere diese";
constexpr WordList german_prepositions = "in an auf aus bei mit nach seit von vor zu ab bis während wegen";

/// Within "3.–5. Mai" and "3. bis 5. Mai".
bool starts_german_range(const Tokens& tokens, std::size_t at) {
  const std::size_t second = tokens[at + 3].text == "zum" ? at + 4 : at + 3;
  return is_among(tokens[at + 2].text, "- – / bis und oder") && tokens[second].is_digits() &&
         tokens.glued(second + 1, ".");
}

std::optional<Phrase> read_german_ordinal(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens.glued(at + 1, ".") || tokens.glued_digits(at + 2) || tokens[at].text.size() > 3)
    return std::nullopt;
  const std::string& before = tokens[at - 1].lower;
  const bool has_article = is_among(before, german_oblique_words) ||
                           is_among(before, german_plain_articles) ||
                           is_among(before, "sein ihr mein ein unser");
  const Token& next = tokens[at + 2];
  const bool goes_on =
      (next.is_word() && !next.is_capitalised()) || next.text == "," ||
      is_among(next.text,
               "Platz Stock Etage Klasse Jahrhundert Liga Bundesliga Mal Auflage Advent Quartal Geburtstag");
  if (!has_article && !goes_on && !starts_german_range(tokens, at)) return std::nullopt;
  const bool is_feminine = next.is_capitalised() && gender_of(passage, next.text) == Gender::feminine;
  const std::string words = ordinal_words(passage, tokens[at].value()) +
                            std::string(german_ordinal_ending(passage, at, !is_feminine));
  return Phrase{.end = passage.past_stop(at + 1), .is_quantity = true}.say(words, at);
}

/// The ordinal that a number with this ending stands for; empty if it is no ordinal ending.
std::string ordinal_with_ending(const Passage& passage, std::int64_t number, std::string_view ending) {
  if (passage.is(Grammar::english))
    return is_among(ending, "st nd rd th") ? ordinal_words(passage, number) : "";
  if (passage.is(Grammar::french)) {
    const std::string plural = ending.ends_with('s') ? "s" : "";
    ending.remove_suffix(plural.size());
    if (number == 2 && is_among(ending, "nd nde")) return "seco" + std::string(ending) + plural;
    if (!is_among(ending, "er re ère ere e è ème eme ième")) return {};
    return ordinal_words(passage, number, ending.ends_with("re") ? Gender::feminine : Gender::masculine) +
           plural;
  }
  const bool is_spanish = passage.is(Grammar::spanish);
  if (!is_spanish && !passage.language.tag.starts_with("pt") && passage.language.tag != "it") return {};
  if (is_spanish && ending == "er") return passage.locale.spell(number, "ordinal-masculine-adjective");
  if (ending == "º" || (is_spanish && is_among(ending, "° o ro ero do to mo vo no")))
    return ordinal_words(passage, number);
  const bool is_feminine = ending == "ª" || (is_spanish && is_among(ending, "ra era da ta ma va na"));
  return is_feminine ? ordinal_words(passage, number, Gender::feminine) : "";
}

/// The value of a Roman numeral below 90 in its one right form; otherwise 0.
std::int64_t roman_value(std::string_view numeral) {
  constexpr std::array<std::string_view, 9> tens = {"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX"};
  constexpr std::array<std::string_view, 10> ones = {"",  "I",  "II",  "III",  "IV",
                                                     "V", "VI", "VII", "VIII", "IX"};
  for (std::size_t ten = 0; ten < tens.size(); ++ten) {
    if (!numeral.starts_with(tens[ten])) continue;
    const auto one = std::ranges::find(ones, numeral.substr(tens[ten].size()));
    if (one != ones.end()) return static_cast<std::int64_t>(10 * ten) + (one - ones.begin());
  }
  return 0;
}

Phrase say_regnal_number(const Passage& passage, std::int64_t number, std::size_t at) {
  const bool is_queen = has_ending(passage.tokens[at - 1].lower, "a beth bel ine ary ie");
  Phrase phrase{.end = at + 1};
  if (passage.is(Grammar::english)) return phrase.say("the " + ordinal_words(passage, number), at);
  if (passage.is(Grammar::german)) {
    phrase.end = passage.past_stop(at + 1);
    return phrase.say((is_queen ? "die " : "der ") + ordinal_words(passage, number), at);
  }
  const bool is_ordinal = number <= (passage.is(Grammar::spanish) ? 10 : 1);
  return phrase.say(is_ordinal
                        ? ordinal_words(passage, number, is_queen ? Gender::feminine : Gender::masculine)
                        : cardinal_words(passage, number),
                    at);
}

}  // namespace

std::string_view german_ordinal_ending(const Passage& passage, std::size_t at, bool is_masculine) {
  const Tokens& tokens = passage.tokens;
  // The second of a range is declined as the first is.
  if (is_among(tokens[at - 1].text, "- – / und oder") && tokens[at - 2].text == "." &&
      tokens[at - 3].is_digits())
    at -= 3;
  // So is a date as its weekday is: "am Mo., 3. Juni".
  const std::size_t weekday = tokens[at - 2].text == "." ? at - 3 : at - 2;
  if (tokens[at - 1].text == "," && names_month_or_weekday(passage, weekday)) at = weekday;
  const std::string& before = tokens[at - 1].lower;
  if (is_among(before, german_oblique_words) || is_among(before, german_prepositions)) return "n";
  if (before == "der" && (!is_masculine || is_among(tokens[at - 2].lower, german_prepositions))) return "n";
  if (is_among(before, german_plain_articles) || !is_masculine) return "";
  return "r";
}

std::optional<Phrase> read_ordinal(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens[at].is_digits()) return std::nullopt;
  if (passage.is(Grammar::german)) return read_german_ordinal(passage, at);
  const std::optional<Numeral> numeral = find_numeral(passage, at);
  if (!numeral->is_whole() || numeral->whole.size() > 9) return std::nullopt;
  const bool has_stop = tokens.glued(numeral->end, ".") && !passage.is(Grammar::english);
  const std::size_t ending = numeral->end + (has_stop ? 1 : 0);
  if (tokens[ending].spaced || tokens[ending].elided || tokens.continues(ending + 1)) return std::nullopt;
  // With no stop before it, a ring is likelier to mean degrees.
  const bool may_be_degrees =
      tokens[ending].text == "°" || (tokens[ending].text == "º" && is_among(tokens[ending + 1].text, "C F"));
  if (may_be_degrees && !has_stop) return std::nullopt;
  const std::int64_t number = std::stoll(numeral->whole);
  const bool is_shortened =
      passage.is(Grammar::spanish) && tokens[ending].text == "º" && may_be_counted(passage, ending + 1);
  const std::string words = ordinal_with_ending(passage, number, is_shortened ? "er" : tokens[ending].lower);
  if (words.empty()) return std::nullopt;
  return Phrase{.end = ending + 1, .is_quantity = true}.say(words, at);
}

std::optional<Phrase> read_decade(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& ending = tokens[at + 1];
  const std::int64_t number = tokens[at].value();
  if (number < 0 || number > 9999 || ending.spaced) return std::nullopt;
  std::string words;
  if (passage.is(Grammar::german) && is_among(ending.text, "er ern fach fache fachen mal")) {
    words = ending.text.starts_with('e') ? year_words(passage, number)
                                         : cardinal_words(passage, number, Gender::masculine);
    words += ending.text;
  } else if (passage.is(Grammar::english) && ending.lower == "s" && number % 10 == 0 && number > 0) {
    // Otherwise "30s" is half a minute.
    const bool is_announced =
        is_among(tokens[at - 1].lower, "' the early mid late my your his her our their and or -") ||
        tokens[at + 2].text == "of";
    if (number < 1000 && !is_announced && !ending.elided) return std::nullopt;
    words = year_words(passage, number);
    if (words.starts_with("one ")) words.erase(0, 4);
    words = words.ends_with('y') ? words.substr(0, words.size() - 1) + "ies" : words + "s";
  } else {
    return std::nullopt;
  }
  return Phrase{.end = at + 2, .is_quantity = true}.say(words, at);
}

std::optional<Phrase> read_roman_numeral(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string_view text = tokens[at].text;
  const std::string_view numeral = text.substr(0, text.find_first_not_of("IVXL"));
  if (numeral.empty() || passage.is(Grammar::other)) return std::nullopt;
  const std::int64_t number = roman_value(numeral);
  const Token& before = tokens[at - 1];
  const Token& next = tokens[at + 1];
  if (number == 0 || tokens.continues(at + 1)) return std::nullopt;
  Phrase phrase{.end = at + 1};
  if (numeral != text) {
    // French "XXe" and "Ier", but not "Le" or "Ver".
    const std::string_view ending = text.substr(numeral.size());
    const bool is_ordinal =
        number == 1 ? is_among(ending, "er re") : number != 50 && is_among(ending, "e ème");
    if (!passage.is(Grammar::french) || !is_ordinal) return std::nullopt;
    phrase.is_quantity = true;
    return phrase.say(ordinal_with_ending(passage, number, ending), at);
  }
  if (!before.is_word() || (next.elided && next.text != "s") ||
      (tokens.glued(at + 1, "-") && numeral.size() == 1))
    return std::nullopt;
  const bool may_be_pronoun = number == 1 && passage.is(Grammar::english) && before.text != "War" &&
                              (!before.is_capitalised() || before.shouted ||
                               (next.is_word() && !is_among(next.text, "of is and in at on to from")));
  const bool may_be_initial = numeral.size() == 1 && tokens.glued(at + 1, ".") &&
                              tokens[at + 2].is_capitalised() && !passage.is(Grammar::german) &&
                              !is_among(tokens[at + 2].lower, passage.lexicon.function_words);
  if (may_be_pronoun || number == 50) return std::nullopt;
  if (before.is_capitalised() && is_among(before.lower, passage.lexicon.rulers) && !may_be_initial)
    return say_regnal_number(passage, number, at);
  const bool is_sequel = before.is_capitalised() && numeral.size() > 1 &&
                         !is_among(numeral, "XX XXX XL LV LX LI") &&
                         (numeral != "IV" || !passage.starts_sentence(at - 1) || !next.is_word());
  if (!is_sequel && !is_among(before.lower, passage.lexicon.numbered_things)) return std::nullopt;
  return phrase.say(cardinal_words(passage, number), at);
}

}  // namespace troupe::reading
