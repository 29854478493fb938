#include <array>

#include "runtime/base/text.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/numerals.h"

namespace troupe::reading {
namespace {

constexpr std::size_t most_digits_in_a_number = 15;

/// What is said between the whole part and the decimals.
std::string_view point_word(const Passage& passage, const Numeral& numeral) {
  const std::string_view dot = passage.word_for("decimal dot");
  return passage.tokens[numeral.end - 2].text == "." && !dot.empty() ? dot : passage.word_for("point");
}

/// French and Spanish say a few decimals as one number.
std::string decimals_words(const Passage& passage, std::string_view digits) {
  const bool as_number = (passage.is(Grammar::french) || passage.is(Grammar::spanish)) && digits.size() <= 3;
  return as_number ? whole_number_words(passage, digits) : digit_words(passage, digits);
}

std::string denominator_words(const Passage& passage, std::int64_t denominator, bool is_plural) {
  const std::string_view forms = look_up(std::to_string(denominator), passage.lexicon.fractions);
  if (!forms.empty()) return std::string(form_of(forms, is_plural));
  if (passage.is(Grammar::spanish) && denominator > 10)
    return cardinal_words(passage, denominator) + (is_plural ? "avos" : "avo");
  std::string words = ordinal_words(passage, denominator);
  if (passage.is(Grammar::german)) return words + "l";
  if (words.starts_with("one ")) words.erase(0, 4);
  return is_plural ? words + "s" : words;
}

std::string fraction_words(const Passage& passage, const Numeral& numeral, Gender gender) {
  const bool is_half = numeral.numerator == 1 && numeral.denominator == 2;
  const std::string name = denominator_words(passage, numeral.denominator, numeral.numerator > 1);
  const std::string count = cardinal_words(passage, numeral.numerator, Gender::masculine);
  if (numeral.whole.empty()) {
    const std::string_view half = passage.word_for(gender == Gender::feminine ? "feminine half" : "half");
    return is_half && gender != Gender::none && !half.empty() ? std::string(half) : count + " " + name;
  }
  const std::string whole =
      whole_number_words(passage, numeral.whole,
                         gender == Gender::none && !passage.is(Grammar::german) ? gender : Gender::masculine);
  if (passage.is(Grammar::german)) return is_half ? whole + "einhalb" : whole + " " + count + " " + name;
  const std::string joined = whole + " " + std::string(passage.word_for("&")) + " ";
  if (passage.is(Grammar::english))
    return joined + (numeral.numerator == 1 && !name.starts_with('e') ? "a" : count) + " " + name;
  return joined + (is_half ? name : count + " " + name);
}

/// Numbers below 10,000.
std::string kana_group(std::int64_t number) {
  // clang-format off
  constexpr std::array<std::array<std::string_view, 10>, 4> places = {{
      {"", "せん", "にせん", "さんぜん", "よんせん", "ごせん", "ろくせん", "ななせん", "はっせん", "きゅうせん"},
      {"", "ひゃく", "にひゃく", "さんびゃく", "よんひゃく", "ごひゃく", "ろっぴゃく", "ななひゃく", "はっぴゃく", "きゅうひゃく"},
      {"", "じゅう", "にじゅう", "さんじゅう", "よんじゅう", "ごじゅう", "ろくじゅう", "ななじゅう", "はちじゅう", "きゅうじゅう"},
      {"", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう"},
  }};
  // clang-format on
  std::string kana;
  std::int64_t place = 1000;
  for (const auto& names : places) {
    kana += names[static_cast<std::size_t>(number / place % 10)];
    place /= 10;
  }
  return kana;
}

}  // namespace

std::string kana_number(std::int64_t number) {
  if (number == 0) return "ゼロ";
  std::string kana;
  for (const std::string_view myriad : {"", "まん", "おく", "ちょう"}) {
    std::string group = kana_group(number % 10'000);
    if (!myriad.empty() && group.starts_with("せん")) group.insert(0, "いっ");
    if (myriad == "ちょう" && has_ending(group, "ち じゅう")) group.replace(group.size() - 3, 3, "っ");
    if (!group.empty()) kana.insert(0, group + std::string(myriad) + " ");
    number /= 10'000;
  }
  return std::string(trim(kana));
}

Gender gender_of(const Passage& passage, std::string_view noun) {
  if (passage.is(Grammar::other)) return Gender::masculine;
  std::string word = folded(noun.substr(0, noun.find_first_of(" -")));
  const Lexicon& lexicon = passage.lexicon;
  if (is_among(word, lexicon.feminine_nouns)) return Gender::feminine;
  if (!passage.is(Grammar::german) && word.ends_with('s')) word.pop_back();
  if (is_among(word, lexicon.masculine_nouns)) return Gender::masculine;
  return is_among(word, lexicon.feminine_nouns) || has_ending(word, lexicon.feminine_endings)
             ? Gender::feminine
             : Gender::masculine;
}

std::string cardinal_words(const Passage& passage, std::int64_t number, Gender gender) {
  if (passage.language.alphabet == Alphabet::japanese) return kana_number(number);
  std::string_view rules = gender == Gender::feminine ? "cardinal-feminine" : "cardinal-masculine";
  if (gender == Gender::none) rules = "numbering";
  if (passage.is(Grammar::english)) rules = passage.is_british() ? "numbering-verbose" : "numbering";
  const std::string words = passage.locale.spell(number, rules);
  return words.empty() ? std::to_string(number) : words;
}

std::string ordinal_words(const Passage& passage, std::int64_t number, Gender gender) {
  if (passage.is(Grammar::english) || passage.is(Grammar::german))
    return passage.locale.spell(number, passage.is_british() ? "ordinal-verbose" : "ordinal");
  return passage.locale.spell(number, gender == Gender::feminine ? "ordinal-feminine" : "ordinal-masculine");
}

std::string year_words(const Passage& passage, std::int64_t year) {
  // ICU's French years, "dix-neuf cent", are old-fashioned.
  const bool in_hundreds = passage.is(Grammar::english) || passage.is(Grammar::german);
  if (!in_hundreds || (year >= 2000 && year < 2010)) return cardinal_words(passage, year);
  return passage.locale.spell(year, "numbering-year");
}

std::string digit_words(const Passage& passage, std::string_view digits) {
  std::array<std::string, 10> names;
  std::string words;
  for (const char digit : digits) {
    std::string& name = names[static_cast<std::size_t>(digit - '0')];
    if (name.empty()) name = cardinal_words(passage, digit - '0');
    words += name + " ";
  }
  return words;
}

std::string whole_number_words(const Passage& passage, std::string_view digits, Gender gender) {
  if (digits.empty() || digits.size() > most_digits_in_a_number ||
      (digits.size() > 1 && digits.starts_with('0')))
    return digit_words(passage, digits);
  return cardinal_words(passage, std::stoll(std::string(digits)), gender);
}

Phrase say_numeral(const Passage& passage, const Numeral& numeral, Gender gender) {
  Phrase phrase{.end = numeral.end, .is_quantity = true};
  if (numeral.denominator > 0) return phrase.say(fraction_words(passage, numeral, gender), numeral.start);
  if (numeral.decimals.empty())
    return phrase.say(whole_number_words(passage, numeral.whole, gender), numeral.start);
  const std::string_view point = point_word(passage, numeral);
  if (point.empty() && numeral.whole.size() + numeral.decimals.size() <= 12) {
    const std::string words = passage.locale.spell_decimal("0" + numeral.whole + "." + numeral.decimals);
    if (!words.empty()) return phrase.say(words, numeral.start);
    // The engine knows the word for the point.
    phrase.words.push_back(
        {numeral.whole + passage.tokens[numeral.end - 2].text + numeral.decimals, numeral.start});
    return phrase;
  }
  if (point.empty()) phrase.left_out.push_back(numeral.end - 2);
  phrase.say(whole_number_words(passage, numeral.whole), numeral.start).say(point, numeral.start);
  return phrase.say(decimals_words(passage, numeral.decimals), numeral.end - 1);
}

}  // namespace troupe::reading
