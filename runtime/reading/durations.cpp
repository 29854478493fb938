#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

constexpr Glossary duration_symbols =
    "d=day|j=day|h=hour|hr=hour|hrs=hour|Std=hour|m=minute|mn=minute|min=minute|mins=minute|Min=minute|"
    "s=second|sec=second|secs=second|seg=second|Sek=second";

/// From the longest unit to the shortest.
constexpr WordList duration_units = "day hour minute second";

struct DurationPart {
  Numeral numeral;
  std::string_view unit;
};

std::optional<DurationPart> find_duration_part(const Passage& passage, std::size_t at) {
  const std::optional<Numeral> numeral = find_numeral(passage, at);
  if (!numeral || passage.tokens[numeral->end + 1].elided) return std::nullopt;
  const std::string_view unit = look_up(passage.tokens[numeral->end].text, duration_symbols);
  // "30 m/s" and "30 m²" are other units.
  const bool goes_on =
      passage.tokens.glued(numeral->end + 1, "/") || passage.tokens.glued(numeral->end + 1, "^");
  return unit.empty() || goes_on ? std::nullopt : std::optional(DurationPart{*numeral, unit});
}

std::vector<DurationPart> find_duration_parts(const Passage& passage, std::size_t at) {
  std::vector<DurationPart> parts;
  while (std::optional<DurationPart> part = find_duration_part(passage, at)) {
    // "2h 500m" is a time and a distance, and so is "100m 10s".
    const bool is_small = passage.tokens[at].value() < 60;
    if (!is_small && (!parts.empty() || passage.tokens[part->numeral.end].text == "m")) break;
    if (!parts.empty() && duration_units.find(part->unit) <= duration_units.find(parts.back().unit)) break;
    at = part->numeral.end + 1;
    if (passage.tokens[at].text == "," ||
        (passage.tokens[at].is_word() && passage.tokens[at].text == passage.word_for("&")))
      ++at;
    parts.push_back(std::move(*part));
  }
  return parts;
}

}  // namespace

std::optional<Phrase> read_duration(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens[at].is_digits() || tokens.is_suffix(at)) return std::nullopt;
  std::vector<DurationPart> parts = find_duration_parts(passage, at);
  if (parts.empty()) return std::nullopt;
  const std::size_t end = parts.back().numeral.end + 1;
  // Alone, "30m" is metres unless a word beside it speaks of time.
  const bool is_timed =
      tokens[end - 1].text == "m" &&
      (tokens[end].lower == "ago" ||
       is_among(tokens[at - 1].lower, "takes took wait lasts lasted dauert dure dura tarda"));
  // Other languages write the time of day as "2h30".
  const bool has_bare_minutes = passage.is(Grammar::english) && tokens[end - 1].text == "h" &&
                                tokens.glued_digits(end, 2, 2) && !tokens.continues(end + 1);
  if (!has_bare_minutes && ((parts.size() == 1 && !is_timed) || tokens.continues(end))) return std::nullopt;
  const bool is_adjective = describes_noun(passage, at, end);
  Phrase phrase{.is_quantity = true};
  for (auto& [numeral, unit] : parts) {
    if (numeral.whole.size() == 2 && numeral.whole.starts_with('0')) numeral.whole.erase(0, 1);
    const std::optional<UnitName> name =
        name_of_unit(passage, "unit/" + std::string(unit), is_adjective ? "1" : numeral.for_plural_rules());
    if (!name) return std::nullopt;
    if (numeral.start > at && tokens[phrase.end].is_word()) phrase.say(tokens[phrase.end].text, phrase.end);
    phrase.append(say_named_amount(passage, {numeral, 0, numeral.end}, *name, numeral.end));
    phrase.end = numeral.end + 1;
  }
  return phrase;
}

}  // namespace troupe::reading
