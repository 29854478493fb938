#pragma once

#include <string>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/prosody.h"
#include "runtime/speech/utterance.h"
#include "runtime/speech/voice.h"

namespace troupe {

/// A word as the engine is given it. One of the author's words is one token or more.
struct PromptToken {
  std::string text;
  bool is_letter = false;
  bool is_emphasised = false;
  Boundary boundary = Boundary::none;
  Prosody prosody;
  float final_pitch = 0;  ///< Where a question ends, in semitones from the middle of its melody.
  std::size_t word = 0;   ///< Index into `Prompt::words`.
  Time pause_before{};
  bool follows_added_comma = false;  ///< The engine's own silence here was not the author's wish.
};

/// A request made fit for its engine, with the way back to the author's words.
struct Prompt {
  Voice voice;
  std::vector<PromptToken> tokens;  ///< Never empty.
  std::vector<TimedWord> words;     ///< Not yet timed.
  Time pause_after{};

  /// What no change of pace alters: the margins and the author's pauses.
  Time fixed_time() const;
};

/// Finds every fault of a request that is the author's, but for a duration that does not fit.
Result<Prompt> make_prompt(const SpeechRequest& request);

/// The request's text in words.
Result<Reading> reading_of(const SpeechRequest& request);

/// False for a line that is acted and not spoken: one that holds only emoji or, having had `commands` taken
/// out of it, nothing. A text with a fault counts as having words, so that the voice reports it.
bool has_words(const std::string& text, const std::string& voice, bool commands);

/// Silence around the words of every speech, apart from the author's pauses.
struct SpeechMargins {
  static constexpr Time lead = std::chrono::milliseconds(20);
  static constexpr Time tail = std::chrono::milliseconds(100);
};

}  // namespace troupe
