#pragma once

#include <functional>

#include "runtime/motion/footsteps.h"
#include "runtime/program/action.h"

namespace troupe {

/// From `start` until the next stretch, `place_at` tells where the actor is.
struct Stretch {
  Time start{};
  std::function<Placement(Time)> place_at;
};

/// Sitting down or standing up. `from` and `to` run from standing (0) to seated (1).
struct SeatChange {
  Time start{};
  Time end{};
  float from = 0;
  float to = 0;
  float seat_height = 0;  ///< Metres.
};

struct Seating {
  float depth = 0;   ///< From standing (0) to seated (1).
  float effort = 0;  ///< From 0 at rest to 1 halfway through a change.
  float seat_height = 0;
};

/// One actor's position, heading and footprints through the whole performance. Each list is in time order.
struct GroundTrack {
  Placement start;
  std::vector<Stretch> stretches;
  Footsteps steps;
  std::vector<SeatChange> seat_changes;

  Placement place_at(Time time) const;
  Vector2 velocity_at(Time time) const;
  Seating seating_at(Time time) const;
};

/// A prop is in a hand from `from` on, until someone takes it.
struct Carried {
  std::string prop;
  Side hand = Side::left;
  float width = 0;  ///< Metres.
  Time from{};
};

/// What one actor may know of another while poses are worked out.
struct Presence {
  Skeleton skeleton;
  GroundTrack ground;
  std::vector<Carried> carried;

  /// Between the eyes of the body at rest where it then stands or sits.
  Vector3 eyes_at(Time time) const;
};

/// A target as a point of the world, for an actor of this build who stands at `place`.
Vector3 target_point(const Target& target, const Skeleton& skeleton, const Placement& place);

}  // namespace troupe
