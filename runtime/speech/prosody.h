#pragma once

#include <string_view>

namespace troupe {

/// How a word departs from what the voice would make of it by itself.
struct Prosody {
  float pace = 1;        ///< A factor: above 1 is quicker.
  float pauses = 1;      ///< A factor of the silence after it, on top of the pace.
  float pitch = 0;       ///< Semitones.
  float range = 1;       ///< A factor of the melody's rises and falls.
  float level = 0;       ///< Decibels.
  float brightness = 0;  ///< The share of treble that is added, as by a tense voice, or taken away.
  float tremor = 0;      ///< Semitones to either side.

  /// With `other` on top, at that intensity.
  Prosody with(const Prosody& other, float intensity = 1) const;

  bool operator==(const Prosody&) const = default;
};

/// The sound of one of the standard library's expressions. Any other name changes nothing.
Prosody prosody_of_emotion(std::string_view name, float intensity);

}  // namespace troupe
