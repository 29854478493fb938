#pragma once

#include "runtime/speech/utterance.h"

namespace troupe {

/// For which a room still answers after a sound has stopped.
inline constexpr Time room_tail = std::chrono::milliseconds(200);

/// Gives a sound at `soundtrack_rate` the side that its `pan` asks for, and a share of a small room's
/// reflections.
void place_in_room(Sound& sound, float room);

}  // namespace troupe
