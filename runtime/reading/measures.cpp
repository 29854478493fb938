#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

/// To ICU's names. A superscript has become '^' and a digit.
constexpr Glossary unit_symbols =
    "%=percent|‰=permille|°=degree|º=degree|°C=celsius|ºC=celsius|°F=fahrenheit|ºF=fahrenheit|°c=celsius|"
    "μg=microgram|mcg=microgram|mg=milligram|g=gram|kg=kilogram|Kg=kilogram|KG=kilogram|lb=pound|lbs=pound|"
    "oz=ounce|"
    "nm=nanometer|μm=micrometer|mm=millimeter|cm=centimeter|m=meter|km=kilometer|Km=kilometer|KM=kilometer|"
    "ft=foot|"
    "cm^2=square-centimeter|m^2=square-meter|m2=square-meter|km^2=square-kilometer|km2=square-kilometer|"
    "ft^2=square-foot|cm^3=cubic-centimeter|m^3=cubic-meter|m3=cubic-meter|"
    "ml=milliliter|mL=milliliter|cl=centiliter|dl=deciliter|dL=deciliter|l=liter|L=liter|"
    "ns=nanosecond|μs=microsecond|ms=millisecond|s=second|sec=second|min=minute|h=hour|"
    "km/h=kilometer-per-hour|kph=kilometer-per-hour|mph=mile-per-hour|m/s=meter-per-second|"
    "m/s^2=meter-per-square-second|Hz=hertz|kHz=kilohertz|MHz=megahertz|GHz=gigahertz|dB=decibel|"
    "W=watt|mW=milliwatt|kW=kilowatt|MW=megawatt|GW=gigawatt|kWh=kilowatt-hour|V=volt|mA=milliampere|Ω=ohm|"
    "mAh=milliampere-hour|kJ=kilojoule|cal=calorie|kcal=kilocalorie|hPa=hectopascal|kPa=kilopascal|"
    "mmHg=millimeter-ofhg|mmol=millimole|px=pixel|kB=kilobyte|KB=kilobyte|MB=megabyte|GB=gigabyte|TB="
    "terabyte|"
    "PB=petabyte|Mb=megabit|Mbit=megabit|Gb=gigabit|Gbit=gigabit|kbps=kilobit-per-second|"
    "Mbps=megabit-per-second|Gbps=gigabit-per-second";

/// Symbols that can be nothing else, even with no number before them.
constexpr WordList lone_symbols =
    "% ‰ ° °C °F μg μm mg kg km cm ml km/h mph m/s m^2 km^2 m^3 kWh kHz MHz GHz Hz kcal lbs Mbps";

/// Symbols that may be written with a full stop.
constexpr WordList shortened_units = "lb lbs oz ft min mins sec secs hr hrs tsp tbsp gal yd Std Min Sek";

std::string joined_text(const Tokens& tokens, std::size_t start, std::size_t end) {
  std::string text;
  for (std::size_t at = start; at < end; ++at) text += tokens[at].text;
  return text;
}

std::optional<Phrase> read_lone_unit(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (tokens[at].text.size() > 4 || (tokens[at].is_word() && tokens.is_suffix(at))) return std::nullopt;
  if (!is_among(tokens[at].text, lone_symbols) && !is_among(tokens[at].text, "m μ")) return std::nullopt;
  // Turkish writes its per cent sign first.
  if (tokens[at].text == "%" && tokens.glued_digits(at + 1) && passage.is(Grammar::other)) {
    const std::optional<Amount> amount = find_amount(passage, at + 1, false);
    const std::optional<UnitName> name = name_of_unit(passage, "unit/percent", amount->for_plural_rules());
    return name ? std::optional(say_named_amount(passage, *amount, *name, at)) : std::nullopt;
  }
  const std::optional<UnitSymbol> unit = find_unit(passage, at);
  if (!unit || !is_among(joined_text(tokens, at, unit->end), lone_symbols)) return std::nullopt;
  const bool is_singular = is_among(tokens[at - 1].lower, "per pro par por le el");
  const std::optional<UnitName> name = name_of_unit(passage, unit->skeleton, is_singular ? "1" : "100");
  if (!name) return std::nullopt;
  return Phrase{.end = unit->end}.say(name->before, at).say(name->after, at);
}

}  // namespace

std::optional<UnitSymbol> find_unit(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  constexpr std::size_t most_tokens = 5;
  if (tokens[at].elided || tokens[at].is_digits()) return std::nullopt;
  std::optional<UnitSymbol> longest;
  std::string symbol;
  for (std::size_t end = at + 1; end <= at + most_tokens && end <= tokens.size(); ++end) {
    symbol += tokens[end - 1].text;
    std::string_view name = look_up(symbol, passage.lexicon.units);
    if (name.empty()) name = look_up(symbol, unit_symbols);
    const bool cuts_word = tokens[end - 1].is_alphanumeric() && (tokens.continues(end) || tokens[end].elided);
    if (!name.empty() && !cuts_word)
      longest = {"unit/" + std::string(name),
                 is_among(symbol, shortened_units) ? passage.past_stop(end, false) : end};
    if (tokens[end].spaced && !is_among(symbol, "° º sq sq. fl fl.")) break;
  }
  return longest;
}

std::optional<Phrase> read_measure(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::optional<Amount> amount = find_amount(passage, at, false);
  if (!amount) return read_lone_unit(passage, at);
  // Within a name such as "A4m", a letter is no unit.
  if (tokens.is_suffix(at) && tokens[at - 1].is_western() && tokens[at - 1].lower != "x") return std::nullopt;
  const bool is_hyphenated = tokens.glued(amount->end, "-") && tokens[amount->end + 1].text.size() > 1 &&
                             tokens.continues(amount->end + 1);
  const std::size_t symbol = amount->end + (is_hyphenated ? 1 : 0);
  std::optional<UnitSymbol> unit = find_unit(passage, symbol);
  if (passage.is(Grammar::english) && tokens.glued(symbol, "in")) unit = {"unit/inch", symbol + 1};
  if (!unit) return std::nullopt;
  // "5 V-shaped", "3 g-forces" and the initial in "1984 W. Smith".
  const bool is_letter = tokens[symbol].is_word() && tokens[symbol].text.size() == 1 && tokens[symbol].spaced;
  if (is_letter && tokens.glued(symbol + 1, "-") && tokens[symbol + 2].is_word() &&
      !passage.is(Grammar::german))
    return std::nullopt;
  const bool is_singular = is_hyphenated || describes_noun(passage, at, unit->end);
  const std::optional<UnitName> name =
      name_of_unit(passage, unit->skeleton, is_singular ? "1" : amount->for_plural_rules());
  if (!name) return std::nullopt;
  Phrase phrase = say_named_amount(passage, *amount, *name, symbol);
  phrase.end = unit->end;
  return phrase;
}

std::optional<Phrase> read_height(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!passage.is(Grammar::english) || !tokens[at].is_digits()) return std::nullopt;
  const auto past_inch_mark = [&](std::size_t mark) {
    if (tokens.glued(mark, "\"")) return mark + 1;
    return tokens.glued(mark, "'") && tokens.glued(mark + 1, "'") ? mark + 2 : mark;
  };
  const std::optional<Numeral> first = find_numeral(passage, at);
  const std::size_t mark = first->end;
  const bool has_foot_mark = tokens.glued(mark, "'") && past_inch_mark(mark) == mark;
  if (const std::optional<Numeral> inches = find_numeral(passage, mark + 1); has_foot_mark && inches) {
    const std::size_t end = past_inch_mark(inches->end);
    if (!tokens[mark + 1].spaced || end > inches->end) {
      const bool is_angle = tokens[at - 1].text == "°";
      Phrase phrase = say_numeral(passage, *first)
                          .say(is_angle ? "minutes" : "foot", mark)
                          .append(say_numeral(passage, *inches));
      phrase.end = end;
      return phrase.say(is_angle ? "seconds" : "", end - 1);
    }
  }
  if (!has_foot_mark && past_inch_mark(mark) == mark) return std::nullopt;
  // The mark may close a quotation.
  constexpr std::size_t longest_quotation = 80;
  for (std::size_t back = 1; back <= std::min(at, longest_quotation); ++back) {
    if (tokens[at - back].text != tokens[mark].text) continue;
    if (!tokens[at - back + 1].spaced && !tokens[at - back - 1].is_digits()) return std::nullopt;
    break;
  }
  if (first->whole.size() > 3) return std::nullopt;
  Phrase phrase = say_numeral(passage, *first);
  phrase.end = has_foot_mark ? mark + 1 : past_inch_mark(mark);
  const bool is_singular = first->is_one() || may_be_counted(passage, phrase.end);
  return phrase.say(form_of(has_foot_mark ? "foot,feet" : "inch,inches", !is_singular), mark);
}

}  // namespace troupe::reading
