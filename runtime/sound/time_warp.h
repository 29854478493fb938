#pragma once

#include <optional>
#include <span>

#include "runtime/sound/speech_frames.h"

namespace troupe {

/// One step on the way through a model of a speech: a frame of it, or a silence that may be passed over.
struct WarpState {
  SpeechVector sound = SpeechVector::Zero();
  bool is_silence = false;
  bool is_expected = false;  ///< Of a silence: the model has it too.
  float earliest = 0;        ///< Seconds of the recording, as is `latest`.
  float latest = 0;
  float stiffness = 0;  ///< What a frame costs for each second that it lies outside those times.
};

struct Warp {
  std::vector<std::size_t> states;  ///< For each frame of the recording; never falling.
  float cost = 0;  ///< The mean distance between a frame of speech and its state, from 0 to 2.
};

/// What it costs to hear a state in the frame that is `seconds` into the recording.
float frame_cost(const SpeechFrame& frame, const WarpState& state, float seconds);

/// The cheapest way from the first state to the last, which are silences, by dynamic time warping. A frame
/// moves on by up to three states of speech, so there is no way through too few frames. Time and memory
/// grow in proportion to the number of frames.
std::optional<Warp> warp_frames(std::span<const SpeechFrame> frames, std::span<const WarpState> states);

/// The same, within a second of an earlier way.
std::optional<Warp> warp_frames_near(std::span<const SpeechFrame> frames, std::span<const WarpState> states,
                                     std::span<const std::size_t> way);

}  // namespace troupe
