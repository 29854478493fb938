#pragma once

#include "runtime/speech/utterance.h"

/// The small sounds of a scene, made from noise and dying tones. They are at `soundtrack_rate`, and at the
/// level at which they are heard beside speech.
namespace troupe {

enum class Noise : std::uint8_t { footstep, latch, door_shutting };

/// No noise lasts longer.
inline constexpr Time longest_noise = std::chrono::milliseconds(250);

/// Each `take` sounds a little different. `strength` is 1 for an ordinary one.
Sound make_noise(Noise noise, std::uint64_t take, float strength);

}  // namespace troupe
