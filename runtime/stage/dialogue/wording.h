#pragma once

#include <string_view>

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

}  // namespace troupe::dialogue
