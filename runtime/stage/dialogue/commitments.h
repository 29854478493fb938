#pragma once

#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"
#include "runtime/stage/dialogue/spans.h"

namespace troupe::dialogue {

/// The times at which the author's own cues use each part of one actor, so that no director may use it.
struct Commitments {
  EnumArray<Side, Spans, 2> hands;
  /// The strokes and holds of gestures that are written into the words. They are part of the speaker's
  /// phrase, so another gesture may lead into them or out of them.
  Spans strokes;
  Spans head;
  Spans eyes;
  Spans face;
  Spans brows;    ///< The same as `face`, but that a mood leaves them free.
  Spans calling;  ///< On the phone.
  Spans stance;   ///< Rules out a resting posture.
  Spans stepping;
  /// Walks and mild postures leave room for a movement, but hide one of a lower priority.
  Spans underlaid;
  double underlying_priority = 0;
};

Commitments commitments_of(const Program& program, std::size_t actor, const Presence& presence);

}  // namespace troupe::dialogue
