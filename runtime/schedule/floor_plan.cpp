#include "runtime/schedule/floor_plan.h"

#include "runtime/motion/handling.h"
#include "runtime/scenery/prop_pose.h"

namespace troupe {

std::vector<Obstacle> obstacles_after(const Program& program, std::span<const PropTrack> tracks) {
  if (!program.scenery) return {};
  std::vector<Obstacle> obstacles = program.scenery->obstacles;
  for (const Prop& prop : program.scenery->props) {
    const PropState& state = tracks[index_of(prop, program)].back().state;
    const Place* place = has_leaf(prop) && !prop.grip ? place_named(program.scenery.get(), prop.id) : nullptr;
    // A way in and out swings either way for whoever passes.
    if (place != nullptr && (state.is_open || place->outside)) obstacles.push_back(leaf_of(prop, 1));
    if (place != nullptr && place->outside) obstacles.push_back(leaf_of(prop, -1));
    if (!prop.grip) continue;
    // A live stage starts again from where things then lie, so the scenery's own obstacle may be out of date
    // too.
    std::erase_if(obstacles, [&](const Obstacle& each) { return each.name == prop.id; });
    if (state.holder || !state.rides_on.empty()) continue;
    obstacles.push_back({prop.id,
                         {on_floor(state.position), state.heading},
                         on_floor(prop.size) / 2,
                         state.position.y(),
                         state.position.y() + prop.size.y()});
  }
  return obstacles;
}

Obstacle tucked_chair(const Prop& chair) {
  return {chair.id, {on_floor(chair.position), chair.heading}, on_floor(chair.size) / 2, 0, chair.size.y()};
}

Obstacle leaf_of(const Prop& door, float openness) {
  constexpr float half_thickness = 0.03F;
  const JointFrame frame = swung_frame(door, resting_pose(door, door.position, door.heading, openness));
  const Vector2 hinge = on_floor(point_in(frame, door.hinge->point));
  const Vector2 across = 1.1F * (on_floor(point_in(frame, door.hinge->handle)) - hinge);
  return {door.id,
          {hinge + across / 2, heading_of(across)},
          {half_thickness, across.norm() / 2},
          door.position.y(),
          door.position.y() + door.size.y()};
}

Vector3 resting_position(const Prop& prop, const Program& program, std::span<const PropTrack> tracks,
                         Time time) {
  const PropState& state = change_at(tracks[index_of(prop, program)], time).state;
  const Prop* tray = prop_named(program.scenery.get(), state.rides_on);
  if (tray == nullptr) return state.position;
  return change_at(tracks[index_of(*tray, program)], time).state.position +
         Vector3(0, tray->tray_height.value_or(0), 0);
}

}  // namespace troupe
