#include "runtime/base/text.h"
#include "runtime/reading/characters.h"
#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

enum class CalendarName : std::uint8_t { month, weekday };

std::string full_name(const Passage& passage, CalendarName kind, int number) {
  return kind == CalendarName::month ? passage.locale.month_name(number)
                                     : passage.locale.weekday_name(number);
}

/// The number, from 1, of the month or weekday whose name begins as the token does; otherwise 0.
int number_by_stem(const Passage& passage, CalendarName kind, std::size_t at) {
  const Token& token = passage.tokens[at];
  const bool needs_capital = passage.is(Grammar::english) || passage.is(Grammar::german);
  if (!token.is_word() || (needs_capital && !token.is_capitalised())) return 0;
  WordList stems = kind == CalendarName::month ? passage.lexicon.month_stems : passage.lexicon.weekday_stems;
  for (int number = 1; !stems.empty(); ++number) {
    const std::string_view stem = stems.substr(0, stems.find(' '));
    stems.remove_prefix(std::min(stems.size(), stem.size() + 1));
    if (token.lower.starts_with(stem)) return number;
  }
  return 0;
}

/// The number of the month or weekday that the token names in full or in short; otherwise 0.
int number_named(const Passage& passage, CalendarName kind, std::size_t at) {
  const int number = number_by_stem(passage, kind, at);
  if (number == 0) return 0;
  const std::string name = folded(full_name(passage, kind, number));
  const std::string& word = passage.tokens[at].lower;
  // "Mit" and "Die" are no German weekdays.
  const std::size_t longest_short_form = passage.is(Grammar::german) && kind == CalendarName::weekday ? 2 : 5;
  return word == name || (word.size() <= longest_short_form && name.starts_with(word)) ? number : 0;
}

Phrase say_name(const Passage& passage, CalendarName kind, int number, std::size_t at) {
  const std::string name = full_name(passage, kind, number);
  const bool is_short = name.size() != passage.tokens[at].text.size();
  return Phrase{.end = is_short ? passage.past_stop(
                                      at + 1, kind == CalendarName::weekday &&
                                                  number_by_stem(passage, CalendarName::month, at + 2) > 0)
                                : at + 1,
                .is_quantity = true}
      .say(name, at);
}

bool is_day(const Token& token) {
  return token.text.size() <= 2 && token.value() >= 1 && token.value() <= 31;
}

/// The token after a day's number and its ordinal ending, if it has one.
std::size_t past_day(const Tokens& tokens, std::size_t at) {
  return tokens.continues(at + 1) && is_among(tokens[at + 1].lower, "st nd rd th er") ? at + 2 : at + 1;
}

/// The day as it is said before its month, with the word that joins them. The date starts at the token `at`.
std::string day_before_month(const Passage& passage, std::int64_t day, std::size_t at) {
  switch (passage.lexicon.grammar) {
    case Grammar::english:
      return (passage.tokens[at - 1].lower == "the" ? "" : "the ") + ordinal_words(passage, day) + " of";
    case Grammar::german:
      return ordinal_words(passage, day) + std::string(german_ordinal_ending(passage, at, true));
    case Grammar::french: return day == 1 ? ordinal_words(passage, day) : cardinal_words(passage, day);
    default: return cardinal_words(passage, day) + " de";
  }
}

/// The tokens that hold each part.
struct NumericDate {
  std::size_t day = 0;
  std::size_t month = 0;
  std::optional<std::size_t> year;
  std::size_t end = 0;
};

/// Whether one of the words is among the few before the token `at`.
bool closely_follows(const Tokens& tokens, std::size_t at, WordList words) {
  for (std::size_t back = 1; back <= 5 && !is_among(tokens[at - back].text, ". ! ? ;"); ++back) {
    if (is_among(tokens[at - back].lower, words)) return true;
  }
  return false;
}

/// Whether the words around "4/15" at `at` make it a date, and no fraction or score.
bool has_date_cue(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& cue = tokens[at - 1].lower;
  const std::string written = tokens[at].text + "/" + tokens[at + 2].text;
  if (written == "9/11" || (written == "24/7" && passage.is(Grammar::english))) return false;
  const bool may_be_fraction = find_numeral(passage, at)->denominator > 0;
  const bool takes_part = may_be_counted(passage, at + 3) || find_unit(passage, at + 3) ||
                          is_among(tokens[at + 3].lower, "of a an the de des du del der");
  const bool is_deadline =
      closely_follows(tokens, at, "due deadline pay submit reply respond rsvp expires arrive arrives");
  const bool is_due = is_among(cue, "due expires") || is_among(tokens[at - 2].lower, "due expires");
  if (may_be_fraction && takes_part && !is_due) return false;
  if (is_among(cue, "on until till due dated expires am vom seit le jusqu'au el")) return true;
  if (is_among(
          cue,
          "by since before after from through thru starting effective bis zum ab du au del al desde hasta")) {
    if (may_be_fraction) return is_deadline;
    // "From 7/10 to 9/10" and "by 9/10 dentists".
    const bool is_score = (cue == "from" && is_among(tokens[at + 2].text, "5 10")) ||
                          (may_be_counted(passage, at + 3) && tokens[at + 3].lower.ends_with('s'));
    return !is_score &&
           (cue != "by" ||
            !closely_follows(
                tokens, at,
                "cut multiply multiplied divide divided reduce reduced increase increased won lost"));
  }
  return number_named(passage, CalendarName::weekday, cue == "," ? at - 2 : at - 1) > 0;
}

/// The end of "from 4/15 to 4/20" is a date because its start is.
bool ends_date_range(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  return (tokens[at - 1].is_dash() || is_among(tokens[at - 1].lower, "to through bis au al")) &&
         tokens[at - 4].is_digits() && tokens.glued(at - 3, "/") && tokens.glued_digits(at - 2) &&
         has_date_cue(passage, at - 4);
}

std::optional<NumericDate> find_numeric_date(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::string& separator = tokens[at + 1].text;
  if (tokens[at + 1].spaced || !is_among(separator, "- / .") || !tokens.glued_digits(at + 2, 1, 2))
    return std::nullopt;
  if (is_among(tokens[at - 1].lower, "v version versión") ||
      (tokens[at - 1].text == separator && !tokens[at].spaced))
    return std::nullopt;
  NumericDate date{at, at + 2, at + 4, at + 5};
  const bool has_year = tokens.glued(at + 3, separator) && tokens.glued_digits(at + 4);
  if (has_year && tokens.glued(date.end, separator) && tokens.glued_digits(date.end + 1)) return std::nullopt;
  const bool is_padded = tokens[at].text.size() == 2 && tokens[at + 2].text.size() == 2;
  const std::size_t year_digits = tokens[at + 4].text.size();
  if (!has_year) {
    const bool is_german = passage.is(Grammar::german) && separator == "." && tokens.glued(at + 3, ".") &&
                           (is_padded || tokens[at - 1].text == "," ||
                            is_among(tokens[at - 1].lower, "am vom zum bis ab den der dem seit"));
    const bool is_announced = separator == "/" && (has_date_cue(passage, at) || ends_date_range(passage, at));
    if (!is_german && !is_announced) return std::nullopt;
    date = {at, at + 2, std::nullopt, is_german ? passage.past_stop(at + 3) : at + 3};
  } else if (tokens[at].text.size() == 4) {
    date = {at + 4, at + 2, at, at + 5};
  } else if (year_digits != 4 &&
             !(year_digits == 2 && (separator == "/" || (separator == "." && is_padded)))) {
    return std::nullopt;
  }
  const bool month_first = passage.language.tag == "en-us" && separator != "." && tokens[at].value() <= 12;
  if (date.day == at && (month_first || (passage.is(Grammar::english) && tokens[at + 2].value() > 12)))
    std::swap(date.day, date.month);
  const bool is_valid =
      is_day(tokens[date.day]) && is_day(tokens[date.month]) && tokens[date.month].value() <= 12;
  return is_valid ? std::optional(date) : std::nullopt;
}

Phrase say_numeric_date(const Passage& passage, const NumericDate& date, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const std::int64_t day = tokens[date.day].value();
  const std::string month = passage.locale.month_name(static_cast<int>(tokens[date.month].value()));
  Phrase phrase{.end = date.end, .is_quantity = true};
  if (passage.language.tag == "en-us") {
    phrase.say(month, at).say(ordinal_words(passage, day), at);
  } else {
    phrase.say(day_before_month(passage, day, at), at).say(month, at);
  }
  if (!date.year) return phrase;
  const Token& year = tokens[*date.year];
  if (passage.is(Grammar::spanish)) phrase.say("de", at);
  return phrase.say(
      year.text.size() == 4 ? year_words(passage, year.value()) : whole_number_words(passage, year.text), at);
}

/// "15 March", "3. Mai" and "1 mai".
std::optional<Phrase> read_day_and_month(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!is_day(tokens[at]) || tokens.is_suffix(at)) return std::nullopt;
  std::size_t name = past_day(tokens, at);
  if (passage.is(Grammar::german) ? tokens.glued(name, ".") : is_among(tokens[name].text, "of de")) ++name;
  const int month = number_named(passage, CalendarName::month, name);
  if (month == 0) return std::nullopt;
  Phrase phrase{.is_quantity = true};
  return phrase.say(day_before_month(passage, tokens[at].value(), at), at)
      .append(say_name(passage, CalendarName::month, month, name));
}

/// English "March 15" and "Mar. 15-17".
void add_days_after_month(const Passage& passage, Phrase& phrase) {
  const Tokens& tokens = passage.tokens;
  const auto is_whole_day = [&](std::size_t at) {
    const std::size_t end = past_day(tokens, at);
    const bool goes_on =
        !tokens[end].spaced && is_among(tokens[end].text, ": . ,") && tokens.glued_digits(end + 1, 1, 3);
    return is_day(tokens[at]) && !goes_on && !tokens.continues(end) && !find_unit(passage, end);
  };
  for (std::size_t day = phrase.end, days = 0; days < 2 && is_whole_day(day); ++days, day = phrase.end + 1) {
    if (days > 0) phrase.say("to", day - 1);
    phrase.say(ordinal_words(passage, tokens[day].value()), day);
    phrase.end = past_day(tokens, day);
    if (!tokens[phrase.end].is_dash()) break;
  }
}

/// Whether another name of the kind stands across a dash or a slash, or a word for "to".
bool is_in_range(const Passage& passage, CalendarName kind, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const auto links = [&](std::size_t link) {
    return tokens[link].is_dash() || is_among(tokens[link].text, "/ & to through bis au a");
  };
  const std::size_t after = tokens.glued(at + 1, ".") ? at + 2 : at + 1;
  const std::size_t before = tokens[at - 2].text == "." ? at - 3 : at - 2;
  const bool has_partner_after = links(after) && number_named(passage, kind, after + 1) > 0;
  return (has_partner_after || (links(at - 1) && number_named(passage, kind, before) > 0));
}

bool day_or_year_follows(const Passage& passage, std::size_t month) {
  const Tokens& tokens = passage.tokens;
  const std::size_t next = tokens.glued(month + 1, ".") ? month + 2 : month + 1;
  if (tokens[next].is_digits() && tokens[next].text.size() == 4) return true;
  return passage.is(Grammar::english) && is_day(tokens[next]) &&
         !is_among(tokens[next + 1].text, "people miles times more of");
}

bool date_or_time_follows(const Passage& passage, std::size_t weekday) {
  const Tokens& tokens = passage.tokens;
  std::size_t next = tokens.glued(weekday + 1, ".") ? weekday + 2 : weekday + 1;
  if (is_among(tokens[next].text, ", :")) ++next;
  if (!tokens[next].is_digits())
    return tokens[next + 1].is_digits() && number_named(passage, CalendarName::month, next) > 0;
  if (is_among(tokens[next + 1].lower, "am pm h uhr st nd rd th er")) return true;
  if (is_among(tokens[next + 1].text, ": . / - –") && tokens.glued_digits(next + 2)) return true;
  return read_day_and_month(passage, next).has_value();
}

}  // namespace

bool names_month_or_weekday(const Passage& passage, std::size_t at) {
  return number_named(passage, CalendarName::month, at) > 0 ||
         number_named(passage, CalendarName::weekday, at) > 0;
}

std::optional<Phrase> read_date(const Passage& passage, std::size_t at) {
  if (!passage.tokens[at].is_digits() || passage.is(Grammar::other)) return std::nullopt;
  if (const std::optional<NumericDate> date = find_numeric_date(passage, at))
    return say_numeric_date(passage, *date, at);
  return read_day_and_month(passage, at);
}

std::optional<Phrase> read_calendar_word(const Passage& passage, std::size_t at) {
  // "Sun", "mar" and "So" are words too, so only what stands beside them makes them names.
  for (const CalendarName kind : {CalendarName::weekday, CalendarName::month}) {
    if (number_by_stem(passage, kind, at) == 0) continue;
    const bool is_month = kind == CalendarName::month;
    const bool starts_date = is_month ? day_or_year_follows(passage, at) : date_or_time_follows(passage, at);
    const int number = starts_date || is_in_range(passage, kind, at) ? number_named(passage, kind, at) : 0;
    if (number == 0) continue;
    Phrase phrase = say_name(passage, kind, number, at);
    if (is_month && passage.is(Grammar::english)) add_days_after_month(passage, phrase);
    return phrase;
  }
  return std::nullopt;
}

}  // namespace troupe::reading
