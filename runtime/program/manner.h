#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/base/enum_array.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// What an actor in a scene does without being told.
enum class Automatic : std::uint8_t { gaze, beats, gestures, nods, faces, idle };

inline constexpr std::size_t automatic_count = 6;
inline constexpr EnumNames<Automatic, automatic_count> automatic_names = {
    {"gaze", "beats", "gestures", "nods", "faces", "idle"}};

/// What an actor speaks with where a speech does not say.
struct Speaker {
  std::string voice;
  std::string language;
  std::size_t rank = 0;  ///< Among the voices of its kind.
  Delivery delivery;
  std::vector<Pronunciation> pronunciations;

  /// Holds only the pronunciations that the text may need.
  SpeechRequest request_for(std::string text, std::string voice_name) const;
};

/// How an actor takes part in a conversation.
struct Manner {
  std::optional<float>
      gaze;                ///< The share of time spent looking at the partner; where absent, what is usual.
  float friendliness = 0;  ///< From -1 to 1.
  EnumArray<Automatic, float, automatic_count> dials = {
      {{1, 1, 1, 1, 1, 1}}};  ///< From off (0) to usual (1).
};

}  // namespace troupe
