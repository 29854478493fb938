#pragma once

#include <string>
#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/faps.h"

namespace troupe {

/// Silence put into a text, at a byte offset.
struct Pause {
  std::size_t offset = 0;
  Time length{};

  bool operator==(const Pause&) const = default;
};

/// What to say, and in whose voice.
struct SpeechRequest {
  std::string text;           ///< UTF-8, with no markup.
  std::vector<Pause> pauses;  ///< In order of offset.
  std::string voice;          ///< As `choose_voice` names it.

  bool operator==(const SpeechRequest&) const = default;
};

struct TimedViseme {
  Viseme viseme = Viseme::sil;
  Time start{};
  Time end{};

  bool operator==(const TimedViseme&) const = default;
};

/// A word as the author wrote it: a run of the text between spaces that has something to say.
struct TimedWord {
  std::size_t offset = 0;  ///< Bytes into the request's text.
  std::size_t length = 0;
  Time start{};
  Time end{};

  bool operator==(const TimedWord&) const = default;
};

/// When each part of a speech is heard, counted from its start. Both lists are in order, without overlaps.
struct SpeechTiming {
  Time length{};
  std::vector<TimedViseme> visemes;
  std::vector<TimedWord> words;

  bool operator==(const SpeechTiming&) const = default;
};

/// One channel of sound, from -1 to 1.
struct Sound {
  int rate = 0;  ///< Samples per second.
  std::vector<float> samples;
};

struct Utterance {
  SpeechTiming timing;
  Sound sound;
};

/// When a mark at a byte offset of the text is reached: as the next word starts, or as the last one ends.
/// A mark that stands before a pause (`before_pause`) is reached as the word before it ends.
Time time_at_offset(const SpeechTiming& timing, std::size_t offset, bool before_pause);

}  // namespace troupe
