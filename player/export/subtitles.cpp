#include "player/export/subtitles.h"

#include <algorithm>
#include <limits>
#include <set>
#include <span>

#include "player/export/subtitle_words.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/program/gathering_cues.h"

namespace troupe {
namespace {

struct SubtitleStyle {
  static constexpr std::size_t line_width = 42;
  static constexpr Time longest = std::chrono::seconds(7);
  static constexpr Time shortest = std::chrono::seconds(1);       ///< Where nothing follows sooner.
  static constexpr Time linger = std::chrono::milliseconds(400);  ///< After the last word.
  static constexpr Time long_pause = std::chrono::seconds(1);     ///< Always ends a subtitle.

  static constexpr Time least_overlap = std::chrono::milliseconds(300);  ///< Less is only an interruption.

  // The words are divided in the way that costs least.
  static constexpr double within_clause = 12;  ///< For a subtitle that ends there.
  static constexpr double after_short_word = 3;
  static constexpr double after_clause = 3;
  static constexpr double line_share = 0.3;  ///< For a line that ends there, of what is more than a clause.
  static constexpr double two_sentences = 3;
  static constexpr double flash = 7;   ///< For one that is gone at once; none at `shortest`.
  static constexpr double uneven = 4;  ///< For two lines that differ by a whole line.
  static constexpr double fullness = 2;
};

constexpr double unfit = std::numeric_limits<double>::infinity();

using ShownWords = std::span<const ShownWord>;

bool ends_in(std::string_view word, std::initializer_list<std::string_view> marks) {
  for (const std::string_view closing : {"\"", "'", "”", "’", "“", "»", "」", ")"}) {
    if (word.ends_with(closing)) word = trim(word.substr(0, word.size() - closing.size()));
  }
  return std::ranges::any_of(marks, [&](std::string_view mark) { return word.ends_with(mark); });
}

bool ends_sentence(const ShownWord& word, const ShownWord& next) {
  constexpr auto titles =
      std::to_array<std::string_view>({"Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "Nr."});
  const bool is_initial =
      word.text.size() == 2 && word.text[0] >= 'A' && word.text[0] <= 'Z' && word.text[1] == '.';
  // As after "Mar." or "ext.", and after the number of an item.
  const bool is_abbreviation = word.text.size() <= 5 && word.text.ends_with('.') && !next.text.empty() &&
                               is_digit(next.text[0]) && !next.opens_item;
  const bool is_number =
      word.text.size() <= 3 && is_digit(word.text[0]) && word.text.ends_with('.') && !next.opens_item;
  const bool goes_on = is_abbreviation ||
                       (is_number && (word.opens_item || word.start < SubtitleStyle::shortest)) ||
                       (!next.text.empty() && next.text[0] >= 'a' && next.text[0] <= 'z');
  return ends_in(word.text, {".", "!", "?", "…", "。", "！", "？", "؟", "।"}) && !is_initial && !goes_on &&
         std::ranges::find(titles, word.text) == titles.end();
}

/// A word with what is needed to weigh a break after it.
struct Breakable {
  std::size_t left = 0;  ///< Columns from the start of the speech.
  std::size_t right = 0;
  double cost = 0;
};

std::vector<Breakable> breaks_of(ShownWords words) {
  std::vector<Breakable> breaks;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t left = (i > 0 ? breaks.back().right : 0) + (words[i].follows_space ? 1 : 0);
    const std::size_t width = shown_width(words[i].text);
    double cost = SubtitleStyle::within_clause;
    // Articles and prepositions are short, and belong with what follows them.
    if (width <= 3 || words[i].text.ends_with('.')) cost += SubtitleStyle::after_short_word;
    if (ends_in(words[i].text, {",", ";", ":", "–", "—", " -", "、", "，", "；", "،"}))
      cost = SubtitleStyle::after_clause;
    if (i + 1 == words.size() || ends_sentence(words[i], words[i + 1])) cost = 0;
    breaks.push_back({left, left + width, cost});
  }
  return breaks;
}

struct SubtitleLayout {
  double cost = unfit;
  std::size_t first_line = 0;  ///< In words.
};

SubtitleLayout best_layout(std::span<const Breakable> words) {
  const auto share_of_line = [](std::span<const Breakable> line) {
    return static_cast<double>(line.back().right - line.front().left) / SubtitleStyle::line_width;
  };
  const double whole = share_of_line(words);
  const double fullness = SubtitleStyle::fullness * whole * whole / 4;
  if (whole <= 1) return {fullness, words.size()};
  SubtitleLayout best;
  for (std::size_t count = 1; count < words.size(); ++count) {
    const double upper = share_of_line(words.first(count));
    const double lower = share_of_line(words.subspan(count));
    const double awkward = std::max(words[count - 1].cost - SubtitleStyle::after_clause, 0.0);
    const double cost =
        fullness + SubtitleStyle::line_share * awkward + SubtitleStyle::uneven * std::abs(upper - lower);
    if (upper <= 1 && lower <= 1 && cost < best.cost) best = {cost, count};
  }
  return best;
}

std::string text_in_lines(ShownWords words, std::size_t first_line) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == first_line) text += '\n';
    if (i > 0 && i != first_line && words[i].follows_space) text += ' ';
    text += words[i].text;
  }
  return text;
}

/// Each lasts from its first word to its last.
std::vector<Subtitle> divide_into_subtitles(ShownWords words) {
  struct Rest {
    double cost = unfit;
    std::size_t count = 0;  ///< Words in its first subtitle.
    std::size_t first_line = 0;
  };
  const std::vector<Breakable> breaks = breaks_of(words);
  std::vector<Rest> best(words.size() + 1);
  best.back().cost = 0;
  for (std::size_t first = words.size(); first-- > 0;) {
    double sentences = 0;
    for (std::size_t last = first; last < words.size(); ++last) {
      const SubtitleLayout layout = best_layout(std::span(breaks).subspan(first, last + 1 - first));
      const bool too_long =
          last > first &&
          (words[last].opens_item || words[last].end - words[first].start > SubtitleStyle::longest ||
           words[last].start - words[last - 1].end >= SubtitleStyle::long_pause);
      if (layout.cost == unfit || too_long) break;
      const Time room =
          last + 1 < words.size() ? words[last + 1].start - words[first].start : SubtitleStyle::shortest;
      const double cost = layout.cost + sentences + breaks[last].cost + best[last + 1].cost +
                          SubtitleStyle::flash * (1 - progress(room, Time(), SubtitleStyle::shortest));
      if (cost < best[first].cost) best[first] = {cost, last + 1 - first, layout.first_line};
      if (breaks[last].cost == 0) sentences += SubtitleStyle::two_sentences;
    }
  }
  std::vector<Subtitle> subtitles;
  for (std::size_t first = 0; first < words.size(); first += best[first].count) {
    const ShownWords shown = words.subspan(first, best[first].count);
    subtitles.push_back(
        {shown.front().start, shown.back().end, text_in_lines(shown, best[first].first_line)});
  }
  return subtitles;
}

std::vector<Subtitle> subtitles_of_actor(const Actor& actor, const Foreground& foreground) {
  std::vector<Subtitle> subtitles;
  for (const Cue& cue : actor.cues) {
    const auto* speech = std::get_if<SpeechAction>(&cue.action);
    if (speech == nullptr || foreground.drowns(cue)) continue;
    std::vector<ShownWord> words = shown_words(*speech, SubtitleStyle::line_width);
    std::erase_if(words, [&](const ShownWord& word) { return cue.start + word.start >= cue.end; });
    for (Subtitle& subtitle : divide_into_subtitles(words)) {
      subtitles.push_back({cue.start + subtitle.start, std::min(cue.start + subtitle.end, cue.end),
                           std::move(subtitle.text)});
      // In a gathering the speaker is often out of the picture.
      subtitles.back().needs_name = is_of_gathering(cue);
    }
  }
  std::ranges::stable_sort(subtitles, {}, &Subtitle::start);
  return subtitles;
}

std::string speaker_name(const Program& program, const Actor& actor) {
  if (program.actors.size() == 1 && actor.name.empty()) return "";
  std::string name = actor.name.empty() ? actor.id : actor.name;
  std::ranges::replace_if(
      name, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return name;
}

/// Takes each actor's, while they still end with their last words.
void mark_overlaps(std::span<std::vector<Subtitle>> by_actor) {
  std::vector<Subtitle*> all;
  for (std::vector<Subtitle>& own : by_actor) {
    for (Subtitle& subtitle : own) all.push_back(&subtitle);
  }
  std::ranges::stable_sort(all, {}, &Subtitle::start);
  for (auto one = all.begin(); one != all.end(); ++one) {
    for (auto other = one + 1;
         other != all.end() && (*other)->start + SubtitleStyle::least_overlap < (*one)->end; ++other)
      (*one)->needs_name = (*other)->needs_name = true;
  }
}

}  // namespace

std::vector<Subtitle> subtitles_of(const Program& program, Time from, Time to) {
  const auto in_take = [&](Time time) -> Time {
    return std::chrono::round<std::chrono::milliseconds>(std::clamp(time, from, to) - from);
  };
  const Foreground foreground(program);
  std::vector<std::vector<Subtitle>> by_actor = map_to_vector(
      program.actors, [&](const Actor& actor) { return subtitles_of_actor(actor, foreground); });
  mark_overlaps(by_actor);
  std::vector<Subtitle> all;
  for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
    const std::vector<Subtitle>& own = by_actor[actor];
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (own[i].end <= from) continue;
      const Time wanted =
          std::max(own[i].end + SubtitleStyle::linger, own[i].start + SubtitleStyle::shortest);
      const Time end = i + 1 < own.size() ? std::min(wanted, own[i + 1].start) : wanted;
      if (in_take(own[i].start) < in_take(end))
        all.push_back({in_take(own[i].start), in_take(end), own[i].text,
                       speaker_name(program, program.actors[actor]), own[i].needs_name});
    }
  }
  std::ranges::stable_sort(all, {}, &Subtitle::start);
  return all;
}

std::vector<Subtitle> subtitles_of(const Reel& reel) {
  std::vector<Subtitle> all;
  for (const ReelScene& scene : reel.scenes) {
    const Take& take = scene.take;
    const Time later =
        std::chrono::round<std::chrono::milliseconds>(take.time_of(scene.frames.first) - reel.time_of(0));
    for (Subtitle& subtitle : take.frames > 0 ? subtitles_of(take.performance.program(), take.time_of(0),
                                                             take.time_of(take.frames))
                                              : std::vector<Subtitle>()) {
      subtitle.start += later;
      subtitle.end += later;
      all.push_back(std::move(subtitle));
    }
  }
  return all;
}

std::vector<Subtitle> without_overlaps(const std::vector<Subtitle>& subtitles) {
  std::set<Time> changes;
  for (const Subtitle& subtitle : subtitles) changes.insert({subtitle.start, subtitle.end});
  std::vector<Subtitle> screens;
  std::vector<Subtitle> due;
  auto next = subtitles.begin();
  for (const Time time : changes) {
    if (!due.empty()) screens.back().end = time;
    for (; next != subtitles.end() && next->start <= time; ++next) due.push_back(*next);
    std::erase_if(due, [&](const Subtitle& subtitle) { return subtitle.end <= time; });
    if (due.empty()) continue;
    std::string& text = screens.emplace_back(Subtitle{time, time}).text;
    for (const Subtitle& each : due) {
      if (!text.empty()) text += '\n';
      if (each.needs_name && !each.speaker.empty()) text += each.speaker + ": ";
      text += each.text;
    }
  }
  return screens;
}

}  // namespace troupe
