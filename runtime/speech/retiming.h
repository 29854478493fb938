#pragma once

#include <span>

#include "runtime/speech/utterance.h"

namespace troupe {

/// The visemes, with those that run across the start or end of a word cut in two there.
std::vector<TimedViseme> visemes_cut_at_words(const SpeechTiming& timing);

/// Appends a viseme, joined to the last where that is the same and touches it. An empty one is dropped.
void append_viseme(std::vector<TimedViseme>& visemes, const TimedViseme& next);

/// Where `time` falls when the span from `old_start` to `old_end` becomes that from `start` to `end`.
Time moved_with_span(Time time, Time old_start, Time old_end, Time start, Time end);

/// The speech with its words at the times of `words`, which are as many, and each word's visemes stretched
/// to fit.
SpeechTiming with_word_times(const SpeechTiming& timing, std::span<const TimedWord> words);

/// The speech, stretched evenly so that its words run from `start` to `end`.
SpeechTiming stretched_over(const SpeechTiming& timing, Time start, Time end);

}  // namespace troupe
