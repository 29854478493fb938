#include "runtime/speech/utterance.h"

#include <algorithm>

namespace troupe {

bool SpeechRequest::emphasises(const TextRange& run) const {
  const auto next = std::ranges::upper_bound(emphases, run.offset, {}, &TextRange::end);
  return next != emphases.end() && next->offset < run.end();
}

Time time_at_offset(const SpeechTiming& timing, std::size_t offset, bool before_pause) {
  // A mark may stand between a word and its quotation mark or comma, which takes up to this many bytes.
  constexpr std::size_t punctuation_bytes = 3;
  const std::vector<TimedWord>& words = timing.words;
  auto next = std::ranges::partition_point(
      words, [&](const TimedWord& word) { return word.offset + word.length <= offset; });
  if (next != words.end() && next->offset < offset) {
    const std::size_t before = offset - next->offset;
    const std::size_t after = next->length - before;
    if (std::min(before, after) > punctuation_bytes) {
      // Deep inside a run, as in a script that is written without spaces.
      const double share = static_cast<double>(before) / static_cast<double>(next->length);
      return next->start + scaled(next->end - next->start, share);
    }
    if (after <= before) ++next;
  }
  if (next != words.end() && !before_pause) return next->start;
  return next == words.begin() ? Time{} : std::prev(next)->end;
}

}  // namespace troupe
