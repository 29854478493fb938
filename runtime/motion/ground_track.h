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

/// Getting down or up. `from` and `to` run from standing (0) to seated or kneeling (1), and on to lying (2).
struct SeatChange {
  Time start{};
  Time end{};
  float from = 0;
  float to = 0;
  float seat_height = 0;            ///< Metres.
  SitAction sit;                    ///< What took the actor down.
  Vector2 stood = Vector2::Zero();  ///< Where the feet were then, before any chair was drawn in.
};

struct Seating {
  float depth = 0;   ///< From standing (0) to seated (1).
  float effort = 0;  ///< From 0 at rest to 1 halfway through a change.
  float seat_height = 0;
  Stance stance = Stance::sit;
  float recline = 0;               ///< From sitting (0) to lying (1).
  std::optional<Placement> berth;  ///< As in `SitAction`.
  float tuck_left = 0;             ///< Metres that the chair is still short of its table.
};

/// One actor's position, heading and footprints through the whole performance. Each list is in time order.
struct GroundTrack {
  Placement start;
  std::vector<Stretch> stretches;
  Footsteps steps;
  std::vector<SeatChange> seat_changes;
  bool starts_present = true;
  std::vector<Time> presence_changes;  ///< At each the actor leaves or comes back, in turn.

  bool is_present_at(Time time) const;

  /// The first after `time`; far off where there is none.
  Time next_presence_change(Time time) const;

  /// The latest that has begun; null before the first.
  const SeatChange* seat_change_at(Time time) const;

  Placement place_at(Time time) const;
  Vector2 velocity_at(Time time) const;
  Seating seating_at(Time time) const;
};

/// A prop while it is in one hand.
struct Carried {
  std::string prop;
  Side hand = Side::left;
  float width = 0;  ///< Metres.
  Time from{};
  Time until{};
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
