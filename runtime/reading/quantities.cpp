#include "runtime/reading/quantities.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// Letters that follow an amount closely in every language.
constexpr Glossary scale_letters = "k=3|K=3|M=6|m=6|mn=6|MM=6|B=9|b=9|bn=9|T=12|tn=12";

/// Without a currency, "4K" is a screen and "2B" a room.
bool scales_a_count(const Passage& passage, const Numeral& numeral) {
  const std::string& letter = passage.tokens[numeral.end].text;
  if (find_currency(passage, numeral.end + 1)) return true;
  if (passage.tokens[numeral.end].spaced || numeral.whole == "401") return false;
  if (letter == "k" || letter == "K") return numeral.whole.size() > 1 || !numeral.is_whole();
  if (letter == "bn" || letter == "mn") return true;
  const Token& next = passage.tokens[numeral.end + 1];
  const bool counts = next.lower == "de" || may_be_counted(passage, numeral.end + 1);
  return is_among(letter, "M B") &&
         (!numeral.is_whole() || counts || (letter == "M" && !numeral.is_one() && numeral.whole != "3"));
}

void multiply(Numeral& numeral, int power) {
  numeral.decimals.resize(static_cast<std::size_t>(power), '0');
  numeral.whole += numeral.decimals;
  numeral.whole.erase(0, std::min(numeral.whole.find_first_not_of('0'), numeral.whole.size() - 1));
  numeral.decimals.clear();
}

/// German declines "ein".
std::string_view ending_of_one(const Passage& passage, std::size_t at, Gender gender) {
  const bool is_dative = is_among(passage.tokens[at - 1].lower, "in mit nach von vor seit zu bei aus ab");
  if (!is_dative) return gender == Gender::feminine ? "e" : "";
  return gender == Gender::feminine ? "er" : "em";
}

bool is_year(const Passage& passage, const Numeral& numeral) {
  const Tokens& tokens = passage.tokens;
  const std::int64_t value = tokens[numeral.start].value();
  if (numeral.end != numeral.start + 1 || value < 1010 || numeral.whole.size() != 4) return false;
  // English says the numbers of flights and models in pairs, as it does years.
  const Token& before = tokens[numeral.start - 1];
  if (value > 2099)
    return passage.is(Grammar::english) && before.is_all_capitals() && !before.shouted &&
           (before.text.size() > 1 || tokens.is_suffix(numeral.start));
  if (is_among(tokens[numeral.start - 1].text, "+ = × * − ÷") ||
      is_among(tokens[numeral.end].text, "+ = * − ÷"))
    return false;
  if (is_among(tokens[numeral.start - 1].lower, passage.lexicon.year_cues) && value >= 1900) return true;
  if (!may_be_counted(passage, numeral.end)) return true;
  const std::string& noun = tokens[numeral.end].lower;
  const bool is_plural =
      (noun.ends_with('s') && !noun.ends_with("ss")) || is_among(noun, "people men women children feet");
  return passage.is(Grammar::english) && !is_plural;
}

/// Numbers that name, and do not count, are read digit by digit.
bool is_identifier(const Passage& passage, const Numeral& numeral) {
  const Tokens& tokens = passage.tokens;
  if (numeral.end != numeral.start + 1) return false;
  const std::string& digits = numeral.whole;
  if (digits.size() == 4 && tokens[numeral.end].text.starts_with("年")) return true;
  if (is_announced_as_code(passage, numeral.start)) return true;
  if (digits.size() < 3 || may_be_counted(passage, numeral.end))
    return digits.size() > 9 && !digits.ends_with("000");
  if ((tokens.is_suffix(numeral.start) || tokens[numeral.start - 1].text == "#") && digits.size() > 4)
    return true;
  return follows_code_word(passage, numeral.start) || (digits.size() >= 7 && !digits.ends_with("000"));
}

}  // namespace

bool follows_code_word(const Passage& passage, std::size_t at) {
  std::size_t before = at - 1;
  for (int skipped = 0;
       skipped < 2 && is_among(passage.tokens[before].lower, ": . is ist lautet est es le al die"); ++skipped)
    --before;
  return is_among(passage.tokens[before].lower, passage.lexicon.code_words);
}

bool may_be_counted(const Passage& passage, std::size_t at) {
  const Token& token = passage.tokens[at];
  if (!token.is_word() || !token.spaced || passage.is(Grammar::other) || passage.tokens[at + 1].elided)
    return false;
  if (token.text.size() == 1 || token.is_capitalised() != passage.is(Grammar::german)) return false;
  return !is_among(token.lower, passage.lexicon.function_words);
}

bool describes_noun(const Passage& passage, std::size_t start, std::size_t end) {
  return passage.is(Grammar::english) && is_among(passage.tokens[start - 1].lower, "a an") &&
         may_be_counted(passage, end);
}

std::optional<Amount> find_amount(const Passage& passage, std::size_t at, bool is_money) {
  const std::optional<Numeral> numeral = find_numeral(passage, at);
  if (!numeral) return std::nullopt;
  Amount amount{*numeral, 0, numeral->end};
  const Token& scale = passage.tokens[amount.end];
  if (!scale.is_word() || numeral->denominator > 0 || passage.tokens.continues(amount.end + 1)) return amount;
  std::string_view power = look_up(scale.lower, passage.lexicon.scales);
  const bool is_shortened = !power.empty() && is_among(scale.lower, "mio mrd mia tsd mill md mds");
  if (power.empty() &&
      (is_money ? !scale.spaced || is_among(scale.text, "M bn") : scales_a_count(passage, *numeral)))
    power = look_up(scale.text, scale_letters);
  if (power.empty()) return amount;
  amount.end = is_shortened ? passage.past_stop(amount.end + 1) : amount.end + 1;
  amount.power = std::stoi(std::string(power));
  const bool keeps_point = !numeral->is_whole() && amount.power > 3 && !passage.is(Grammar::other);
  if (!keeps_point && numeral->decimals.size() <= static_cast<std::size_t>(amount.power) &&
      numeral->whole.size() + static_cast<std::size_t>(amount.power) <= 15)
    multiply(amount.numeral, std::exchange(amount.power, 0));
  else if (passage.is(Grammar::other))
    return Amount{*numeral, 0, numeral->end};
  return amount;
}

Phrase say_amount(const Passage& passage, const Amount& amount, std::string_view noun) {
  const Numeral& numeral = amount.numeral;
  const Gender gender = noun.empty() ? Gender::none : gender_of(passage, noun);
  Phrase phrase = say_numeral(passage, numeral, gender);
  phrase.end = amount.end;
  // A scale that was multiplied in gives the last word.
  if (amount.end > numeral.end && amount.power == 0) phrase.words.back().token = numeral.end;
  if (passage.is(Grammar::german) && numeral.is_one() && gender != Gender::none)
    phrase.words.front().text = "ein" + std::string(ending_of_one(passage, numeral.start, gender));
  if (passage.is(Grammar::german) && gender == Gender::masculine && numeral.whole.empty() &&
      numeral.denominator == 2 && numeral.numerator == 1)
    phrase.words.back().text += has_ending(noun, "er el Tag") ? "er" : "es";
  if (amount.power > 0) {
    const bool is_singular = passage.is(Grammar::french) && (numeral.whole == "0" || numeral.whole == "1");
    phrase.say(form_of(look_up(std::to_string(amount.power), passage.lexicon.scale_words), !is_singular),
               numeral.end);
  }
  return phrase;
}

Phrase say_named_amount(const Passage& passage, const Amount& amount, const UnitName& name,
                        std::size_t symbol) {
  const Numeral& numeral = amount.numeral;
  Phrase phrase{.end = amount.end, .is_quantity = true};
  phrase.say(name.before, numeral.start);
  if (name.holds_amount) return phrase.say(name.after, symbol);
  const bool is_percentage = name.after.starts_with("pour ") || name.after.starts_with("por ");
  const std::string_view noun = name.after.empty() ? name.before : name.after;
  phrase.append(say_amount(passage, amount, is_percentage ? "" : noun));
  const bool is_proper_fraction = numeral.denominator > 0 && numeral.whole.empty();
  const bool is_half = numeral.numerator == 1 && numeral.denominator == 2;
  const bool starts_with_vowel =
      std::u32string_view(U"aeéiouh").find(first_code_point(trim(name.after))) != std::u32string_view::npos;

  if (passage.is(Grammar::english) && is_proper_fraction) {
    if (is_half) phrase.words.erase(phrase.words.begin());
    phrase.say(is_half ? "" : "of", symbol).say(starts_with_vowel ? "an" : "a", symbol);
  } else if (passage.is(Grammar::french) || passage.is(Grammar::spanish)) {
    // "Million" is a noun in these languages, and so is "quart".
    const bool ends_in_noun = has_ending(phrase.words.back().text, "llion llions lliard lliards llón llones");
    if (!is_percentage && (ends_in_noun || (is_proper_fraction && !is_half))) {
      const bool elides = passage.is(Grammar::french) && starts_with_vowel;
      return phrase.say((elides ? "d'" : "de ") + std::string(trim(name.after)), symbol);
    }
  }
  return phrase.say(name.after, symbol);
}

std::optional<UnitName> name_of_unit(const Passage& passage, const std::string& skeleton,
                                     const std::string& amount) {
  if (const std::string_view pattern = passage.word_for(skeleton); !pattern.empty()) {
    const std::size_t place = pattern.find('#');
    return UnitName{std::string(pattern.substr(0, place)), std::string(pattern.substr(place + 1))};
  }
  std::optional<UnitName> name = passage.locale.unit_name(skeleton, amount);
  const auto is_foreign = [&](char32_t code) {
    return is_letter(code) && alphabet_of(code) != Alphabet::latin &&
           alphabet_of(code) != passage.language.alphabet;
  };
  if (!name || std::ranges::any_of(code_points(name->before + name->after), is_foreign)) return std::nullopt;
  name->after = trim(name->after);
  return name;
}

std::optional<Phrase> read_number(const Passage& passage, std::size_t at) {
  const std::optional<Amount> amount = find_amount(passage, at, false);
  if (!amount) return std::nullopt;
  const Tokens& tokens = passage.tokens;
  const Numeral& numeral = amount->numeral;
  Phrase phrase{
      .end = amount->end,
      .is_quantity = !tokens.is_suffix(at) || passage.follows_quantity || tokens[at - 1].text.size() == 1};
  if (amount->end == numeral.end) {
    if (is_identifier(passage, numeral)) return phrase.say(digit_words(passage, numeral.whole), at);
    if (is_year(passage, numeral)) return phrase.say(year_words(passage, tokens[at].value()), at);
  }
  const bool is_label =
      tokens.is_suffix(at) || is_among(tokens[at - 1].lower, passage.lexicon.numbered_things);
  const bool counts = !is_label && may_be_counted(passage, amount->end);
  return phrase.append(say_amount(passage, *amount, counts ? tokens[amount->end].text : ""));
}

}  // namespace troupe::reading
