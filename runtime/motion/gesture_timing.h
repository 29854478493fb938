#pragma once

#include "runtime/program/cue.h"

namespace troupe {

struct TimedKey {
  Time time;  ///< From the start of the gesture.
  const KeyPose* pose;
};

/// A gesture laid out in time, with its repeats and its hold.
struct GestureTiming {
  std::vector<TimedKey> keys;
  Phases phases{};
};

/// A `lasting` gesture ends with its last stroke key.
GestureTiming time_gesture(const Gesture& gesture, const GestureAction& action, bool lasting);

/// Whether an action is a posture that stays until another replaces it.
bool is_lasting(const Action& action);

/// The side of the main hand.
inline Side main_side(Hands hands) { return hands == Hands::left ? Side::left : Side::right; }

/// What the key asks of the hand on that side, if anything.
const std::optional<HandKey>& hand_key(const KeyPose& key, Hands hands, Side side);

/// The parameters that a key drives.
BodyMask mask_of(const KeyPose& key, Hands hands);

/// The key that has every part which the gesture drives.
const KeyPose& last_key(const Gesture& gesture);

}  // namespace troupe
