#pragma once

#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/skeleton.h"
#include "runtime/program/placement.h"

namespace troupe {

/// One foot's move. A footprint is given as the placement of an actor whose foot would stand there.
struct Step {
  Time planted_from{};  ///< From here until `lift`, the foot stays on `from` whatever the body does.
  Time lift{};
  Time land{};
  Time planted_until{};
  Placement from;
  Placement to;
  float clearance = 0;  ///< Metres.
  float roll = 0;       ///< From a flat foot (0) to a full stride's roll (1).
  Time redirected{};    ///< When another cue took over, and the foot gave up `first_aim` for `to`.
  Placement first_aim;
};

using Footsteps = PerSide<std::vector<Step>>;

/// In world space.
struct FootPose {
  Vector3 ankle;
  float heading = 0;
  float pitch = 0;  ///< Radians; positive lifts the toes.
  float toes = 0;   ///< Their bend at the ball of the foot.
};

/// A foot at a moment. Between journeys it stands under an actor at `standing`, turned out by `splay`.
FootPose foot_at(const Skeleton& skeleton, Side side, const std::vector<Step>& steps,
                 const Placement& standing, float splay, Time time);

/// How far the weight is off this foot: a smooth rise and fall from 0 to 1 around each of its steps.
float unloading_at(const std::vector<Step>& steps, Time time);

}  // namespace troupe
