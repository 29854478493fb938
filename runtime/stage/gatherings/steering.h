#pragma once

#include "runtime/social/nonverbal/avoidance.h"
#include "runtime/stage/gatherings/floor_plan.h"

namespace troupe::gatherings {

struct WalkRequest {
  std::size_t actor = 0;
  Placement goal;
  Time earliest{};
  WalkStyle style = WalkStyle::normal;
  double speed = 1;
  social::AvoidanceWeights weights;
  std::vector<float> personal_space;  ///< By actor: how near the walker cares to come, in metres.
  std::vector<FloorPatch> talks;      ///< The spaces between people who are talking.
  std::optional<Vector2> via;         ///< Curves the approach, where there is room for that.
};

/// Of the ways that swerve, hurry, slow down or wait, the one that costs this walker least and touches no
/// one.
std::optional<Way> steer(const FloorPlan& floor, const WalkRequest& request);

}  // namespace troupe::gatherings
