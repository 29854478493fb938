#include "player/export/subtitle_words.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

std::size_t columns_of(char32_t character) {
  if (character >= 0x300 && character <= 0x36F) return 0;
  const bool wide =
      (character >= 0x2E80 && character <= 0xD7A3) || (character >= 0xFF01 && character <= 0xFF60);
  return wide ? 2 : 1;
}

/// Adds `run` in pieces that share its time by their width. A run too wide for a line may end one at its own
/// spaces and, in a script without any, between two characters that are not punctuation.
void add_shown_run(std::vector<ShownWord>& words, const ShownWord& run, std::size_t widest) {
  const std::size_t whole = shown_width(run.text);
  if (whole <= widest) return words.push_back(run);
  std::size_t done = 0;
  const auto time_reached = [&] {
    return run.start + scaled(run.end - run.start, static_cast<double>(done) / static_cast<double>(whole));
  };
  words.push_back({"", run.start, run.start, run.follows_space});
  for (std::string_view rest = run.text; !rest.empty();) {
    const char32_t character = take_code_point(rest).value_or(U'\uFFFD');
    const std::size_t columns = columns_of(character);
    const bool may_begin_line =
        columns == 2 &&
        std::u32string_view(U"、。，！？：；」』）ー").find(character) == std::u32string_view::npos;
    const std::string& last = words.back().text;
    if (!last.empty() && (character == ' ' || may_begin_line || shown_width(last) + columns > widest))
      words.push_back({"", time_reached(), time_reached(), character == ' '});
    if (character != ' ') append_utf8(words.back().text, character);
    done += columns;
    words.back().end = time_reached();
  }
}

/// Takes the text from `at` to the next space outside an alias, as a reader should see it.
std::string take_shown_run(std::string_view text, std::size_t& at, std::span<const Alias>& aliases) {
  std::string shown;
  while (at < text.size()) {
    if (!aliases.empty() && aliases.front().offset <= at) {
      shown += aliases.front().written;
      at += std::min(aliases.front().length, text.size() - at);
      aliases = aliases.subspan(1);
    } else if (is_space(text[at])) {
      break;
    } else {
      shown += text[at++];
    }
  }
  // A line end would end the subtitle.
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return std::string(trim(shown));
}

}  // namespace

std::size_t shown_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += columns_of(take_code_point(text).value_or(U'\uFFFD'));
  return width;
}

std::vector<ShownWord> shown_words(const SpeechAction& speech, std::size_t widest) {
  constexpr Time item_pause = std::chrono::milliseconds(250);
  if (!speech.request) return {};
  const std::string_view text = speech.request->text;
  std::span<const Alias> aliases = speech.aliases;
  std::span<const TimedWord> timed = speech.timing.words;
  std::vector<ShownWord> runs;
  std::string waiting;  // Punctuation that opens what follows it.
  bool opens_item = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // A pause stands on either side of the space before its word.
    const std::vector<Pause>& pauses = speech.request->pauses;
    const auto pause = std::ranges::lower_bound(pauses, std::max<std::size_t>(at, 1) - 1, {}, &Pause::offset);
    opens_item =
        opens_item ||
        (pause != pauses.end() && pause->offset <= at && pause->length >= item_pause && !runs.empty() &&
         std::string_view(",;.!?").find(runs.back().text.back()) == std::string_view::npos);
    const std::string shown = take_shown_run(text, at, aliases);
    std::size_t spoken = 0;
    while (spoken < timed.size() && timed[spoken].offset < at) ++spoken;
    if (!shown.empty() && spoken > 0) {
      runs.push_back({std::exchange(waiting, "") + shown, timed.front().start, timed[spoken - 1].end, true,
                      std::exchange(opens_item, false)});
    } else if (!shown.empty() &&
               (runs.empty() || (opens_item && !timed.empty()) || shown == "«" || shown == "(")) {
      waiting += shown + ' ';
    } else if (!shown.empty()) {
      runs.back().text += ' ' + shown;
    }
    timed = timed.subspan(spoken);
  }
  std::vector<ShownWord> words;
  for (const ShownWord& run : runs) {
    const std::size_t first = words.size();
    add_shown_run(words, run, widest);
    if (first < words.size()) words[first].opens_item = run.opens_item;
  }
  return words;
}

}  // namespace troupe
