#include "runtime/reading/numerals.h"
#include "runtime/reading/rules.h"

namespace troupe::reading {
namespace {

struct ClockTime {
  std::size_t start = 0;
  std::size_t end = 0;
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  std::size_t minute_token = 0;
  std::string_view half_of_day;  ///< "A M", "P M" or empty.
};

bool is_sixtieth(const Token& token) {
  return token.is_digits() && token.text.size() == 2 && token.value() < 60;
}

void take_half_of_day(const Passage& passage, ClockTime& time) {
  const Tokens& tokens = passage.tokens;
  // In German, "am" is a word.
  if (time.hour > 12 || passage.is(Grammar::german) || passage.is(Grammar::other)) return;
  for (const std::string_view written : {"am", "pm", "a. m", "p. m"}) {
    if (const std::optional<std::size_t> end = tokens.match(time.end, written, true)) {
      time.half_of_day = written.starts_with('a') ? "A M" : "P M";
      time.end = written.size() > 2 ? passage.past_stop(*end) : *end;
      return;
    }
  }
}

std::optional<ClockTime> find_time(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens[at].is_digits() || tokens[at].text.size() > 2 || tokens[at].value() > 24) return std::nullopt;
  ClockTime time{.start = at, .end = at + 1, .hour = tokens[at].value(), .minute_token = at};
  const bool has_colon = tokens.glued(at + 1, ":") && tokens.glued_digits(at + 2);
  const bool has_dot = tokens.glued(at + 1, ".") && tokens.glued_digits(at + 2);
  const bool has_h =
      tokens[at + 1].lower == "h" &&
      (passage.is(Grammar::french) || (passage.is(Grammar::spanish) && tokens.glued_digits(at + 2)));
  if ((has_colon || has_dot || has_h) && is_sixtieth(tokens[at + 2])) {
    time.minute = tokens[at + 2].value();
    time.minute_token = at + 2;
    time.end = at + 3;
    if (has_colon && tokens.glued(at + 3, ":") && tokens.glued_digits(at + 4) &&
        is_sixtieth(tokens[at + 4])) {
      time.second = tokens[at + 4].value();
      time.end = at + 5;
    }
  } else if (has_h) {
    time.end = at + 2;
  }
  const bool has_minutes = time.end > at + 2;
  take_half_of_day(passage, time);
  const bool is_named =
      is_among(tokens[time.end].text, "Uhr") || (has_minutes && is_among(tokens[time.end].text, "h hrs hs"));
  if (is_named && !(has_dot && tokens[time.end].text != "Uhr" && !passage.is(Grammar::spanish))) {
    ++time.end;
    return time;
  }
  const bool is_plain = (has_colon && has_minutes) || has_h || !time.half_of_day.empty();
  return is_plain ? std::optional(time) : std::nullopt;
}

std::string english_sixtieths(const Passage& passage, std::int64_t number) {
  return (number < 10 ? "oh " : "") + cardinal_words(passage, number);
}

void say_english_time(const Passage& passage, const ClockTime& time, Phrase& phrase) {
  phrase.say(cardinal_words(passage, time.hour), time.start);
  if (time.minute > 0) {
    phrase.say(english_sixtieths(passage, time.minute), time.minute_token);
  } else if (time.half_of_day.empty() && passage.tokens[time.end].lower != "o'clock") {
    phrase.say(time.hour > 12 || time.hour == 0 ? "hundred" : "o'clock", time.minute_token);
  }
}

void say_continental_time(const Passage& passage, const ClockTime& time, Phrase& phrase) {
  const bool is_german = passage.is(Grammar::german);
  const Gender gender = is_german ? Gender::masculine : Gender::feminine;
  phrase.say(cardinal_words(passage, time.hour, passage.is(Grammar::other) ? Gender::none : gender),
             time.start);
  if (is_german) phrase.say("Uhr", time.start);
  if (passage.is(Grammar::french)) phrase.say(time.hour < 2 ? "heure" : "heures", time.start);
  if (passage.is(Grammar::spanish) && time.minute > 0 && time.minute < 10) phrase.say("y", time.start);
  if (time.minute > 0) {
    phrase.say(cardinal_words(passage, time.minute, passage.is(Grammar::french) ? gender : Gender::none),
               time.minute_token);
  } else if (passage.is(Grammar::spanish) && time.half_of_day.empty() &&
             passage.tokens[time.end].text != "horas") {
    const bool says_hours = time.hour > 12 || time.hour == 0 || passage.tokens[time.end - 1].is_word();
    phrase.say(says_hours ? "horas" : "", time.end - 1);
  }
}

}  // namespace

std::optional<Phrase> read_time(const Passage& passage, std::size_t at) {
  const std::optional<ClockTime> time = find_time(passage, at);
  if (!time) return std::nullopt;
  Phrase phrase{.end = time->end, .is_quantity = true};
  if (passage.is(Grammar::english)) {
    say_english_time(passage, *time, phrase);
  } else {
    say_continental_time(passage, *time, phrase);
  }
  if (time->second > 0) {
    const std::size_t token = time->minute_token + 2;
    phrase.say(passage.word_for("&"), token)
        .say(cardinal_words(passage, time->second,
                            passage.is(Grammar::spanish) ? Gender::masculine : Gender::feminine),
             token);
    const std::optional<UnitName> name =
        passage.is(Grammar::other) ? std::nullopt
                                   : passage.locale.unit_name("unit/second", std::to_string(time->second));
    if (name) phrase.say(name->after, token);
  }
  return phrase.say(time->half_of_day, time->end - 1);
}

}  // namespace troupe::reading
