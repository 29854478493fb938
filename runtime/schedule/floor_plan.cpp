#include "runtime/schedule/floor_plan.h"

#include "runtime/motion/handling.h"
#include "runtime/motion/stowing.h"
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
  if (tray == nullptr || has_shelf(*tray)) return state.position;
  return change_at(tracks[index_of(*tray, program)], time).state.position +
         Vector3(0, handover_height(prop, *tray), 0);
}

std::optional<Hindrance> full_hands(CueId id, const Program& program, std::span<const PropTrack> tracks,
                                    Time time) {
  std::vector<Holding> held = holdings_of(tracks, {id.actor});
  std::erase_if(held,
                [&](const Holding& each) { return each.span().start > time || each.span().end < time; });
  if (held.size() < both_sides.size()) return std::nullopt;
  std::ranges::stable_sort(held, {}, [](const Holding& each) { return each.span().start; });
  const std::vector<Prop>& props = program.scenery->props;
  return Hindrance{Hindrance::Kind::hands_full, id, props[held[0].prop].id, time, props[held[1].prop].id};
}

bool is_ever_sat_on(std::string_view seat, const Program& program, Time from) {
  return std::ranges::any_of(program.actors, [&](const Actor& actor) {
    return (from == Time::min() && actor.seated && actor.seated->seat == seat) ||
           std::ranges::any_of(actor.cues, [&](const Cue& cue) {
             const auto* sit = std::get_if<SitAction>(&cue.action);
             return sit != nullptr && sit->seat == seat && cue.start >= from;
           });
  });
}

const Prop* thing_on(const Place& seat, const Program& program, std::span<const PropTrack> tracks) {
  constexpr float sat_on_within = 0.25F;
  constexpr float same_level = 0.03F;
  for (const Prop& prop : props_of(program.scenery.get())) {
    const PropState& state = tracks[index_of(prop, program)].back().state;
    if (prop.grip && !state.holder && state.rides_on.empty() &&
        std::abs(state.position.y() - *seat.seat_height) < same_level &&
        (on_floor(state.position) - seat.stand.position).norm() < sat_on_within)
      return &prop;
  }
  return nullptr;
}

}  // namespace troupe
