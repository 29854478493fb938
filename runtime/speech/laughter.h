#pragma once

#include "runtime/speech/utterance.h"

/// A laugh within a speech. The voice is given one syllable to say in its place, and a pause after it. The
/// laugh is then made of that syllable's vowel, so that it is the speaker's own whatever the engine.
namespace troupe {

struct LaughRhythm {
  int notes = 5;
  Time note = std::chrono::milliseconds(195);  ///< From the start of one to that of the next.
  Time pause_before = std::chrono::milliseconds(120);
  Time pause_after = std::chrono::milliseconds(1000);  ///< After the syllable. The laugh fills it.
};

inline constexpr LaughRhythm laugh_rhythm;

/// What stands for a laugh in a request's text.
inline constexpr std::string_view laugh_syllable = "hah";

/// Makes a laugh of the `laugh_syllable` at that byte offset. It is noted among the request's emotions, and
/// colours that one word alone.
void mark_laugh(std::size_t offset, SpeechRequest& request);

bool is_laugh(const SpokenEmotion& emotion);
bool is_laughed(const SpeechRequest& request, const TextRange& word);

/// Puts each of the request's laughs in place of its syllable. The utterance may have no sound.
Utterance with_laughs(Utterance utterance, const SpeechRequest& request);

}  // namespace troupe
