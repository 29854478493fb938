#include <algorithm>

#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// Groups of digits with spaces, hyphens, stops, slashes or brackets between them.
struct DigitGroups {
  std::vector<std::size_t> tokens;
  std::string shape;  ///< The length of each, with what joins them: "(3)3-4".
  std::size_t digits = 0;
};

DigitGroups find_digit_groups(const Tokens& tokens, std::size_t at) {
  constexpr std::size_t most_groups = 8;
  DigitGroups groups;
  std::string joint;
  for (; groups.tokens.size() < most_groups && joint.size() < 3; ++at) {
    const Token& token = tokens[at];
    if (token.is_digits()) {
      // A lone digit after a space starts something else, once a number is long enough.
      if (token.spaced && joint.empty() && groups.digits >= 10) break;
      groups.shape +=
          (joint.empty() && !groups.tokens.empty() ? " " : joint) + std::to_string(token.text.size());
      groups.tokens.push_back(at);
      groups.digits += token.text.size();
      joint.clear();
      if (groups.shape.starts_with("4 4") && tokens[at + 1].is_digits() && tokens[at + 1].text.size() == 4)
        groups.digits = 8;
    } else if (is_among(token.text, "( ) /") ||
               (is_among(token.text, "- .") && tokens.glued_digits(at + 1))) {
      joint += token.text;
    } else {
      break;
    }
  }
  return groups;
}

bool is_telephone_number(const Passage& passage, const DigitGroups& groups, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  // A code may be written in two halves: "482-913".
  const bool is_halved = groups.shape == "3-3" || groups.shape == "3 3" || groups.shape == "4-4";
  if (is_halved && is_announced_as_code(passage, at) && !may_be_counted(passage, groups.tokens.back() + 1))
    return true;
  if (groups.digits < 7) return false;
  const Token& first = tokens[groups.tokens.front()];
  const Token& last = tokens[groups.tokens.back()];
  const std::string& shape = groups.shape;
  if (last.text == "000" || find_unit(passage, groups.tokens.back() + 1) ||
      find_currency(passage, groups.tokens.back() + 1))
    return false;
  if (tokens[at].text == "+") return groups.digits >= 8 && !passage.follows_quantity;
  if (first.text.starts_with('0') && first.text.size() > 1)
    return !shape.starts_with("2.2.4") && !shape.starts_with("2/2/4");
  if (follows_code_word(passage, at)) return true;
  // "500-1000" is a range.
  if (shape == "3-4") return last.text.starts_with('0') || first.value() % 5 != 0 || last.value() % 50 != 0;
  if (shape == "4 4 4 4") return first.value() > 2100;
  if (is_among(shape, "3.3.4 (3)3-4 (3)7 1(3)3-4") || shape == "3 3 4" || shape == "(3)3 4" ||
      shape == "3 3-4")
    return true;
  return std::ranges::count(shape, '-') >= 2 && shape.find_first_of(" .") == std::string::npos &&
         !shape.starts_with("4-2-2");
}

}  // namespace

std::optional<Phrase> read_telephone_number(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const bool has_plus = tokens[at].text == "+" && tokens.glued_digits(at + 1);
  if (!has_plus && !tokens[at].is_digits() && !(tokens[at].text == "(" && tokens.glued(at + 2, ")")))
    return std::nullopt;
  const DigitGroups groups = find_digit_groups(tokens, has_plus ? at + 1 : at);
  if (!is_telephone_number(passage, groups, at)) return std::nullopt;
  Phrase phrase{.end = groups.tokens.back() + 1};
  if (has_plus && passage.word_for("+").empty()) phrase.left_out.push_back(at);
  if (has_plus) phrase.say(passage.word_for("+"), at);
  const bool says_pairs = passage.is(Grammar::french) || passage.is(Grammar::spanish);
  for (const std::size_t group : groups.tokens) {
    const std::string& digits = tokens[group].text;
    const bool is_pair = says_pairs && digits.size() == 2;
    phrase.say(is_pair ? whole_number_words(passage, digits) : digit_words(passage, digits), group);
    if (group != groups.tokens.back()) phrase.pause();
  }
  return phrase;
}

std::optional<Phrase> read_lettered_telephone_number(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const bool has_prefix = tokens[at].text == "1" && tokens.glued(at + 1, "-");
  std::size_t last = has_prefix ? at + 2 : at;
  if (!is_among(tokens[last].text, "800 833 844 855 866 877 888 900 0800 1800")) return std::nullopt;
  if (tokens.glued(last + 1, "-") && tokens.glued_digits(last + 2, 1, 3)) last += 2;
  const Token& letters = tokens[last + 2];
  // "800-Meter" and "900-RPM" are measures.
  const bool is_name =
      has_prefix ? letters.is_capitalised() : letters.is_all_capitals() && letters.text.size() > 3;
  if (!tokens.glued(last + 1, "-") || letters.spaced || !is_name) return std::nullopt;
  Phrase phrase{.end = last + 2};
  for (std::size_t group = at; group <= last; group += 2)
    phrase.say(digit_words(passage, tokens[group].text), group).pause();
  return phrase;
}

std::optional<Phrase> read_version(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const bool has_v = tokens[at].lower == "v" && tokens.glued_digits(at + 1) && !tokens.is_suffix(at) &&
                     (tokens[at].text == "v" || tokens.glued(at + 2, ".")) &&
                     !passage.word_for("version").empty();
  const std::size_t first = has_v ? at + 1 : at;
  if (!tokens[first].is_digits()) return std::nullopt;
  std::size_t end = first + 1;
  while (tokens.glued(end, ".") && tokens.glued_digits(end + 1)) end += 2;
  const std::size_t parts = (end - first + 1) / 2;
  const bool is_announced =
      has_v ||
      is_among(tokens[at - 1].lower, "version versión python ios macos android ubuntu section chapter");
  if (!has_v && parts < (is_announced ? 2 : 3)) return std::nullopt;
  if (!is_announced && find_numeral(passage, at)->end >= end && tokens[at + 2].text.size() == 3 &&
      tokens[end - 1].text.size() == 3)
    return std::nullopt;
  Phrase phrase{.end = end};
  if (has_v) phrase.say(passage.word_for("version"), at);
  std::string_view point = passage.word_for(parts == 4 && !is_announced ? "." : "decimal dot");
  if (point.empty()) point = passage.word_for(passage.is(Grammar::english) ? "point" : ".");
  for (std::size_t part = first; part < end; part += 2) {
    if (part > first && point.empty()) phrase.pause();
    if (part > first) phrase.say(point, part);
    phrase.say(whole_number_words(passage, tokens[part].text), part);
  }
  return phrase;
}

}  // namespace troupe::reading
