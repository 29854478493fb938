#include "runtime/motion/travel.h"

#include "runtime/motion/travel_planner.h"

namespace troupe {

bool is_travel(const Action& action) { return traits_of(action).travels(); }

bool may_travel(const Action& action) {
  const auto* gaze = std::get_if<GazeAction>(&action);
  return gaze != nullptr ? gaze->trunk_share == 1 : traits_of(action).footwork != Footwork::none;
}

bool keeps_ground(const Action& action) {
  const auto* handle = std::get_if<HandleAction>(&action);
  return handle != nullptr
             ? !handle->is_needless
             : std::holds_alternative<TouchAction>(action) || std::holds_alternative<JumpAction>(action);
}

const WalkAction* walk_of(const Action& action) {
  if (const auto* handle = std::get_if<HandleAction>(&action)) return &handle->approach;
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
