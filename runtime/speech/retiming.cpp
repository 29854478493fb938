#include "runtime/speech/retiming.h"

#include <algorithm>

namespace troupe {

std::vector<TimedViseme> visemes_cut_at_words(const SpeechTiming& timing) {
  std::vector<Time> cuts;
  for (const TimedWord& word : timing.words) cuts.insert(cuts.end(), {word.start, word.end});
  std::vector<TimedViseme> pieces;
  auto cut = cuts.begin();
  for (TimedViseme rest : timing.visemes) {
    for (; cut != cuts.end() && *cut < rest.end; ++cut) {
      if (*cut <= rest.start) continue;
      pieces.push_back({rest.viseme, rest.start, *cut});
      rest.start = *cut;
    }
    pieces.push_back(rest);
  }
  return pieces;
}

void append_viseme(std::vector<TimedViseme>& visemes, const TimedViseme& next) {
  if (next.end <= next.start) return;
  if (!visemes.empty() && visemes.back().viseme == next.viseme && visemes.back().end == next.start) {
    visemes.back().end = next.end;
  } else {
    visemes.push_back(next);
  }
}

Time moved_with_span(Time time, Time old_start, Time old_end, Time start, Time end) {
  if (time <= old_start) return start;
  if (time >= old_end) return end;
  return start + scaled(end - start, to_seconds(time - old_start) / to_seconds(old_end - old_start));
}

SpeechTiming with_word_times(const SpeechTiming& timing, std::span<const TimedWord> words) {
  SpeechTiming moved{.length = timing.length, .words = {words.begin(), words.end()}};
  if (words.empty()) return moved;
  std::size_t word = 0;
  const auto move = [&](Time time) {
    return moved_with_span(time, timing.words[word].start, timing.words[word].end, words[word].start,
                           words[word].end);
  };
  for (const TimedViseme& piece : visemes_cut_at_words(timing)) {
    while (word + 1 < words.size() && timing.words[word].end <= piece.start) ++word;
    append_viseme(moved.visemes, {piece.viseme, move(piece.start), move(piece.end)});
  }
  return moved;
}

SpeechTiming stretched_over(const SpeechTiming& timing, Time start, Time end) {
  std::vector<TimedWord> words = timing.words;
  for (TimedWord& word : words) {
    for (Time* time : {&word.start, &word.end})
      *time = moved_with_span(*time, timing.words.front().start, timing.words.back().end, start, end);
  }
  return with_word_times(timing, words);
}

}  // namespace troupe
