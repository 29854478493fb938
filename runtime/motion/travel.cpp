#include "runtime/motion/travel.h"

#include "runtime/motion/travel_planner.h"

namespace troupe {

bool is_travel(const Action& action) {
  return std::holds_alternative<WalkAction>(action) || std::holds_alternative<FaceAction>(action) ||
         std::holds_alternative<SitAction>(action) || std::holds_alternative<StandAction>(action) ||
         std::holds_alternative<TouchAction>(action);
}

bool may_travel(const Action& action) {
  const auto* gaze = std::get_if<GazeAction>(&action);
  return is_travel(action) || std::holds_alternative<ClipAction>(action) ||
         std::holds_alternative<PointAction>(action) || (gaze != nullptr && gaze->trunk_share == 1);
}

const WalkAction* walk_of(const Action& action) {
  if (const auto* touch = std::get_if<TouchAction>(&action)) return &touch->approach;
  return std::get_if<WalkAction>(&action);
}

TravelPlan plan_travel(const Actor& actor, const Library& library, const Skeleton& skeleton) {
  TravelPlan plan;
  TravelPlanner planner(actor, library, skeleton, plan.ground, plan.travels);
  for (std::uint32_t cue = 0; cue < actor.cues.size(); ++cue) planner.note_change(cue);
  planner.plan();
  return plan;
}

}  // namespace troupe
