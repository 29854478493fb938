#include "runtime/reading/signs.h"

#include <array>

#include "runtime/reading/characters.h"
#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

// clang-format off
constexpr auto typed_signs = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"<->", "↔"}, {"<=>", "↔"}, {"-->", "→"}, {"==>", "→"}, {"->", "→"}, {"=>", "→"}, {"<=", "≤"}, {">=", "≥"},
    {"!==", "≠"}, {"!=", "≠"}, {"===", "="}, {"==", "="}, {"+/-", "±"}, {"+/−", "±"}, {"~=", "≈"}, {"&&", "&"},
    {"§§", "§"},
});
// clang-format on

std::optional<Phrase> read_power(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& after = tokens[at + 1];
  // After a word, a raised number marks a footnote.
  if (tokens[at - 1].is_word() && tokens[at - 1].text.size() > 3) return std::nullopt;
  if (!after.is_alphanumeric() && !is_among(after.text, "( - −")) return std::nullopt;
  const std::string_view name = passage.word_for("^" + after.text);
  const bool is_whole = !(tokens.glued(at + 2, ".") && tokens.glued_digits(at + 3));
  return !name.empty() && is_whole ? say_sign(passage, name, at, 2)
                                   : say_sign(passage, passage.word_for("^"), at);
}

/// "#A1234" and "order #AB-123", but not "#CES2025".
bool starts_lettered_code(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::size_t digits = tokens.glued(at + 1, "-") ? at + 2 : at + 1;
  if (!tokens[at].is_all_capitals() || !tokens.glued_digits(digits)) return false;
  const bool looks_it = tokens.glued_digits(digits, 3) && (tokens[at].text.size() == 1 || digits > at + 1);
  return looks_it || names_numbered_thing(tokens[at - 2]);
}

std::optional<Phrase> read_hash(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens[at].spaced && is_variable(tokens[at - 1]))
    return say_sign(passage, passage.word_for("sharp"), at);
  // "Order number #12" says the word once.
  if (tokens[at + 1].is_alphanumeric() && tokens[at - 1].is_word() &&
      tokens[at - 1].lower == folded(passage.word_for("№")))
    return say_nothing(at);
  if (tokens[at + 1].is_digits() || tokens[at + 1].text == "of" || starts_lettered_code(passage, at + 1))
    return say_sign(passage, passage.word_for("№"), at);
  if (tokens.continues(at + 1)) return say_sign(passage, passage.word_for("hashtag"), at);
  return tokens[at - 1].is_word() && tokens[at + 1].text != "#"
             ? std::optional(say_sign(passage, passage.word_for("#"), at))
             : std::nullopt;
}

/// Whether an angle bracket is one of a pair around words, or only points.
bool is_angle_bracket(const Tokens& tokens, std::size_t at) {
  constexpr std::size_t reach = 16;
  const bool opens = tokens[at].text == "<";
  if (tokens[at + 1].text == tokens[at].text || tokens[at - 1].text == tokens[at].text) return true;
  if (tokens[opens ? at + 1 : at].spaced) return false;
  for (std::size_t step = 1; step <= reach; ++step) {
    const std::size_t other = opens ? at + step : at - step;
    if (tokens[other].text != (opens ? ">" : "<")) continue;
    const Token& first = tokens[(opens ? at : other) + 1];
    return !first.spaced && !first.is_digits() && !tokens[opens ? other : at].spaced;
  }
  return false;
}

/// "3x", "3 x 4" and "1920×1080".
std::optional<Phrase> read_times(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const bool is_between = starts_quantity(passage, at + 1);
  if (tokens[at].is_word()) {
    const bool is_factor = !tokens[at].spaced && !is_in_sum(tokens, at) && tokens[at - 1].text != "0";
    if (!passage.follows_quantity || !(is_between || is_factor) || passage.word_for("×").empty())
      return std::nullopt;
  }
  const bool is_size = is_between && !is_in_sum(tokens, at) && !tokens[at].spaced;
  const std::string_view word =
      passage.word_for(is_size ? "by" : (is_between || !tokens[at].is_word() ? "×" : "fold"));
  return say_sign(passage, word.empty() ? passage.word_for("×") : word, at);
}

/// The "e" of "3.5e10" and "1e-5".
std::optional<Phrase> read_exponent(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const bool is_negative = tokens.glued(at + 1, "-");
  const std::size_t digits = is_negative ? at + 2 : at + 1;
  if (!passage.follows_quantity || !tokens.is_suffix(at) || tokens.is_suffix(at - 1) ||
      !tokens.glued_digits(digits, 1, 2) || tokens.continues(digits + 1) || passage.is(Grammar::other))
    return std::nullopt;
  Phrase phrase = say_sign(passage, passage.word_for("×"), at, digits - at);
  phrase.say(cardinal_words(passage, 10), at).say(passage.word_for("^"), at);
  return is_negative ? phrase.say(minus_word(passage), at) : phrase;
}

/// Signs that are punctuation in most places.
std::optional<Phrase> read_mark(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& sign = tokens[at].text;
  const bool is_within = !tokens[at].spaced && tokens[at - 1].is_western() && tokens.glued_digits(at + 1);
  if (sign == ":" && is_within && tokens[at - 1].is_digits()) {
    // The port of a numeric address.
    if (tokens[at - 2].text == "." && tokens[at - 4].text == ".")
      return say_sign(passage, passage.word_for("in address :"), at);
    const bool is_verse =
        tokens[at - 2].is_capitalised() && passage.is(Grammar::english) && !passage.starts_sentence(at - 2);
    return is_verse || tokens[at + 1].text.starts_with("00") || passage.is(Grammar::other)
               ? say_nothing(at)
               : say_sign(passage, passage.word_for("ratio"), at);
  }
  if (sign == "." && is_within && tokens[at - 1].text.size() <= 2)
    return say_sign(passage, passage.word_for("."), at);
  // French "étudiant·e·s" is no product.
  if (sign == "·" && tokens[at - 1].is_word() && tokens[at + 1].is_word() && passage.is(Grammar::french))
    return std::nullopt;
  if ((sign == "*" || sign == "·" || sign == "⋅") && is_between_operands(passage, at) &&
      tokens[at].spaced == tokens[at + 1].spaced)
    return say_sign(passage, passage.word_for("×"), at);
  if (sign == "~" && starts_quantity(passage, at + 1))
    return say_sign(passage, passage.word_for(passage.follows_quantity ? "range" : "about"), at);
  return std::nullopt;
}

}  // namespace

Phrase say_sign(const Passage& passage, std::string_view word, std::size_t at, std::size_t length) {
  Phrase phrase{.end = at + length};
  if (word.empty() && !passage.is(Grammar::other)) return phrase;
  if (word.empty()) phrase.left_out.push_back(at);
  return phrase.say(word, at);
}

Phrase say_nothing(std::size_t at, std::size_t length) { return {.end = at + length}; }

bool starts_quantity(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  return tokens[at].is_digits() || (tokens[at].text == "." && tokens.glued_digits(at + 1)) ||
         (!tokens[at].is_word() && find_currency(passage, at));
}

bool is_variable(const Token& token) {
  return (token.is_word() && token.text.size() == 1) || is_among(token.text, "π θ λ α β");
}

bool is_between_operands(const Passage& passage, std::size_t at) {
  const Token& before = passage.tokens[at - 1];
  const Token& after = passage.tokens[at + 1];
  return (passage.follows_quantity || before.is_digits() || before.text == ")" || is_variable(before)) &&
         (starts_quantity(passage, at + 1) || after.text == "(" || is_variable(after));
}

bool is_in_sum(const Tokens& tokens, std::size_t at) {
  constexpr std::size_t reach = 10;
  for (const bool forward : {true, false}) {
    for (std::size_t step = 1; step <= reach; ++step) {
      const Token& token = tokens[forward ? at + step : at - step];
      if (is_among(token.text, "= ≠ ≈ + × * ÷ ^ equals")) return true;
      if ((token.is_word() && !is_variable(token)) || is_among(token.text, ": ; ! ?") ||
          (is_among(token.text, ", .") && tokens[(forward ? at + step : at - step) + 1].spaced))
        break;
    }
  }
  return false;
}

std::string minus_word(const Passage& passage) {
  if (const std::string_view word = passage.word_for("−"); !word.empty()) return std::string(word);
  std::string words = passage.locale.spell(-5);
  const std::string five = passage.locale.spell(5);
  const std::size_t place = words.find(five);
  return place == std::string::npos ? std::string() : words.erase(place, five.size());
}

std::string_view range_word(const Passage& passage, std::size_t start) {
  return passage.word_for(is_among(passage.tokens[start - 1].lower, "between zwischen entre") ? "&"
                                                                                              : "range");
}

std::optional<Phrase> read_sign(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& sign = tokens[at].text;
  if (tokens[at].lower == "x" || sign == "×") return read_times(passage, at);
  if (sign == "e") return read_exponent(passage, at);
  if (tokens[at].kind != TokenKind::sign) return std::nullopt;
  // A rule drawn with signs says nothing.
  std::size_t repeats = 1;
  while (sign == "=" && tokens.glued(at + repeats, sign)) ++repeats;
  if (repeats > 3) return say_nothing(at, repeats);
  for (const auto& [typed, meant] : typed_signs) {
    if (const std::optional<std::size_t> end = tokens.match(at, typed))
      return say_sign(passage, passage.word_for(meant), at, *end - at);
  }
  if (tokens[at].is_dash()) return read_dash(passage, at);
  if (sign == "−") return say_sign(passage, minus_word(passage), at);
  if (sign == "/" || sign == "⁄") return read_slash(passage, at);
  if (sign == "^") return read_power(passage, at);
  if (sign == "#") return read_hash(passage, at);
  if ((sign == "<" || sign == ">") && is_angle_bracket(tokens, at)) return say_nothing(at);
  // A path through menus: "File > Open".
  const auto is_name = [&](std::size_t word) {
    return tokens[word].is_capitalised() && !is_variable(tokens[word]);
  };
  if (sign == ">" && is_name(at - 1) && is_name(at + 1) && !passage.is(Grammar::other))
    return say_sign(passage, passage.word_for("then"), at);
  if (is_among(sign, ". : * · ⋅ ~")) return read_mark(passage, at);
  std::string_view word = passage.word_for(sign);
  if (word.empty()) word = look_up(tokens[at].lower, passage.lexicon.letter_names);
  return word.empty() ? std::nullopt : std::optional(say_sign(passage, word, at));
}

}  // namespace troupe::reading
