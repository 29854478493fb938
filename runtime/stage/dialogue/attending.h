#pragma once

#include "runtime/stage/timeline.h"

namespace troupe::dialogue {

/// What an actor on a live stage shows between its own lines.
enum class Attention : std::uint8_t { listening, thinking, idle };
inline constexpr EnumNames<Attention, 3> attention_names = {{"listening", "thinking", "idle"}};

struct Attending {
  Id<Actor> actor;
  Attention state = Attention::idle;
  std::optional<Id<Actor>> partner;  ///< With none, it is the camera.
};

bool is_attending(const Cue& cue);

/// Ends what the actor was attending to, and has it hold `pose`, look and nod once its lines have ended.
/// `stage` has a `direction`, and `pose` is in its library. No pose up to `time` changes.
Amendment attention_of(Program stage, const Attending& attending, Id<Gesture> pose, Time time);

}  // namespace troupe::dialogue
