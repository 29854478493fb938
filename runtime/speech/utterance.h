#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/faps.h"
#include "runtime/reading/reading.h"

namespace troupe {

/// How a voice departs from its usual way of speaking.
struct Delivery {
  float rate = 1;    ///< A factor: 2 is twice as quick.
  float pitch = 1;   ///< A factor of the frequency.
  float volume = 0;  ///< Decibels from the usual level.

  /// Both at once, as of an actor and of one of its lines.
  Delivery with(const Delivery& other) const {
    return {rate * other.rate, pitch * other.pitch, volume + other.volume};
  }

  bool operator==(const Delivery&) const = default;
};

/// Colours a text from a byte offset until the next.
struct SpokenEmotion {
  std::size_t offset = 0;
  std::string name;  ///< An expression's.
  float intensity = 1;

  bool operator==(const SpokenEmotion&) const = default;
};

/// What to say, in whose voice, and how.
struct SpeechRequest {
  std::string text;           ///< UTF-8, with no markup.
  std::vector<Pause> pauses;  ///< In order of offset, as are the emotions and the emphases.
  std::string voice;          ///< As `choose_voice` names it.
  Delivery delivery;
  std::optional<Time> duration;  ///< The whole speech is fitted to it.
  std::vector<SpokenEmotion> emotions;
  std::vector<TextRange> emphases;
  std::vector<Pronunciation> pronunciations;

  /// Whether any of that run of the text is emphasised.
  bool emphasises(const TextRange& run) const;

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
  std::optional<float> accent;  ///< How far its pitch stands out, from 0 to 1, where that is known.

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
  float decibels = 0;  ///< How far above the usual level it is to be heard, however loud its samples are.
  std::vector<float> side;  ///< Of a stereo sound: half of the left channel less the right. Otherwise empty.
  float pan = 0;            ///< Where it is to be heard, from the left (-1) to the right (1).
};

struct Utterance {
  SpeechTiming timing;
  Sound sound;
};

/// When a mark at a byte offset of the text is reached: as the next word starts, or as the last one ends.
/// A mark that stands before a pause (`before_pause`) is reached as the word before it ends.
Time time_at_offset(const SpeechTiming& timing, std::size_t offset, bool before_pause);

}  // namespace troupe
