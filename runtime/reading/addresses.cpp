#include "runtime/reading/numerals.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

constexpr WordList address_signs = ". / \\ : @ - _ ~ ? = & # % + *";

/// Parts of addresses that have a vowel, and are spelt all the same.
constexpr WordList spelt_parts = "api edu exe url faq aml usr etc avi ico ini iso yml";

/// Endings that are plain even in capitals or of one letter, where a missing space would otherwise be
/// likelier.
constexpr WordList plain_endings = "com org net pdf txt md exe js c h";

bool is_address_part(const Token& token) {
  return (token.is_western() && !token.elided) || is_among(token.text, address_signs);
}

/// Whether the stop at `at` joins the parts of a name, as in "example.org" and "notes.txt".
bool joins_name(const Tokens& tokens, std::size_t at) {
  const Token& ending = tokens[at + 1];
  if (!ending.is_word() ||
      !(tokens[at - 1].is_alphanumeric() || tokens[at - 1].text == "*" || tokens[at].spaced))
    return false;
  // Spanish "3.er" and German "3.mal".
  if (tokens[at - 1].is_digits() && !tokens[at].spaced && is_among(ending.lower, "er o a mal")) return false;
  if (is_among(ending.lower, plain_endings))
    return ending.text.size() > 1 || (tokens[at - 1].text.size() > 1 && !ending.is_capitalised());
  return !ending.is_capitalised() && (ending.text.size() > 1 || tokens.glued_digits(at + 2));
}

/// Where the e-mail address, URL, path or file name that starts at `at` ends.
std::optional<std::size_t> end_of_address(const Tokens& tokens, std::size_t at) {
  // Only the start of a chain is tried, so that each is walked once.
  const bool follows_ellipsis =
      tokens[at].is_alphanumeric() && tokens[at - 1].text == "." && tokens[at - 2].text == ".";
  const bool is_within = !tokens[at].spaced && is_address_part(tokens[at - 1]) && !follows_ellipsis;
  if (!is_address_part(tokens[at]) || is_within) return std::nullopt;
  std::size_t end = at + 1;
  while (!tokens[end].spaced && is_address_part(tokens[end]) &&
         !(tokens[end].text == "." && tokens.glued(end + 1, ".")))
    ++end;
  while (end > at && !tokens[end - 1].is_alphanumeric()) --end;
  const bool is_rooted = tokens[at].text == "/" || tokens.match(at, "~/") || tokens.match(at, "./");
  for (std::size_t part = at; part < end; ++part) {
    const std::string& sign = tokens[part].text;
    if (sign == "?") break;
    if ((sign == "." && joins_name(tokens, part)) || (sign == ":" && tokens.match(part, "://")) ||
        (sign == "\\" && part > at) || (sign == "/" && is_rooted && part > at))
      return end;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Phrase> read_address(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::optional<std::size_t> end = end_of_address(tokens, at);
  if (!end) return std::nullopt;
  Phrase phrase{.end = *end};
  for (std::size_t part = at; part < *end; ++part) {
    const Token& token = tokens[part];
    if (token.is_digits()) {
      phrase.say(
          token.text.size() > 4 ? digit_words(passage, token.text) : whole_number_words(passage, token.text),
          part);
    } else if (token.is_word()) {
      const bool is_short_ending =
          tokens[part - 1].text == "." && token.text.size() <= 2 && !is_among(token.lower, "co me");
      const bool is_spelt = is_short_ending || token.text.size() == 1 || !is_pronounceable(token.lower) ||
                            is_among(token.lower, spelt_parts);
      if (is_spelt && (token.text.size() <= 5) && !is_among(token.lower, "json jpeg")) {
        phrase.spell(token.text, part);
      } else if (tokens[part - 1].text == "." && token.is_all_capitals()) {
        phrase.say(token.lower, part);
      } else {
        phrase.append(*read_word(passage, part));
      }
    } else {
      std::string_view name = passage.word_for("in address " + token.text);
      if (name.empty()) name = passage.word_for(token.text);
      if (name.empty()) phrase.left_out.push_back(part);
      phrase.say(name, part);
    }
  }
  return phrase;
}

}  // namespace troupe::reading
