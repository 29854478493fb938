#pragma once

#include <string_view>

#include "runtime/base/interval_index.h"
#include "runtime/speech/utterance.h"

namespace troupe::dialogue {

/// A word as rules spell it: in lower case, with a plain apostrophe, and without the punctuation around it.
std::string plain_word(std::string_view written);

/// The language that a voice speaks, without its region.
std::string language_of_voice(std::string_view voice);

/// A spoken word, with its times in the performance.
struct Word {
  std::string text;  ///< Plain.
  Time start{};
  Time end{};
  Time phrase_end{};
  Time heard_after{};  ///< Where the times are nominal, the voice says it so much after `start`.
  bool opens_phrase = false;
  bool closes_phrase = false;
  bool closes_sentence = false;
  bool in_question = false;
  bool is_emphasised = false;
  std::optional<float> accent;  ///< As `TimedWord` has it.
  float stress = 0;             ///< From 0 for a weak word to 1.
};

/// The words of a speech that begins at `start`, in phrases and sentences. None has a stress yet.
std::vector<Word> words_of(const SpeechRequest& request, const SpeechTiming& timing, Time start);

/// Gives words the times that their letters would take in `span`, whoever says them.
void time_nominally(std::span<Word> words, const Interval& span);

}  // namespace troupe::dialogue
