#include "runtime/stage/gatherings/floor_plan.h"

#include <utility>

namespace troupe::gatherings {

FloorPlan::FloorPlan(const Attendees& attendees)
    : attendees_(attendees), cast_(attendees.program.actors.size()), still_from_(size()) {
  look();
  for (const Presence& presence : cast_) {
    formation_.push_back(formations_++);
    std::vector<FloorPatch>& patches = furniture_.emplace_back();
    if (!attendees.program.scenery) continue;
    for (const Obstacle& obstacle : attendees.program.scenery->obstacles) {
      if (is_in_the_way(obstacle, presence.skeleton))
        patches.push_back({obstacle.place, obstacle.half_size, body_radius(presence.skeleton)});
    }
  }
}

void FloorPlan::centre_on_people() {
  float there = 0;
  for (std::size_t person = 0; person < attendees_.size(); ++person) {
    if (attendees_.editor.is_present(attendees_.actor_id(person)))
      middle_ += (rest(attendees_.actor_index(person)).position - middle_) / ++there;
  }
  const auto count = static_cast<float>(attendees_.size());
  reach_ = Vector2(1.25F, 0.5F + count / 80) * std::sqrt(std::max(count, 4.0F));
}

void FloorPlan::look() {
  const TimelineEditor& editor = attendees_.editor;
  const bool has_changed = std::exchange(seen_, editor.timeline()) != editor.timeline();
  for (Id<Actor> actor; actor.index < size(); ++actor.index) {
    if (has_changed) cast_[actor.index] = editor.presence(actor);
    still_from_[actor.index] = editor.still_from(actor);
  }
}

void FloorPlan::flush() {
  attendees_.editor.amend(std::exchange(pending, {}));
  look();
}

Result<AddedScript> FloorPlan::run_errand(Id<Actor> actor, std::vector<Action> actions, Time earliest,
                                          std::string rule) {
  flush();
  const CueWriter writer = attendees_.writer(GatheringTrack::errands);
  std::vector<Move> moves;
  add_in_turn({.track = "auto " + std::string(writer.track), .priority = writer.priority}, std::move(actions),
              actor, moves);
  Result<AddedScript> added = attendees_.editor.add(
      actor, moves, {.director = std::string(writer.director), .rule = std::move(rule)}, earliest);
  look();
  return added;
}

std::vector<FloorPlan::Talk> FloorPlan::talks() const {
  std::vector<Talk> found;
  for (std::size_t a = 0; a < size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (!are_together(a, b)) continue;
      const Vector2 across = resting_middle(b) - resting_middle(a);
      found.push_back(
          {{a, b}, {{resting_middle(a) + across / 2, heading_of(across)}, {0, across.norm() / 2}, 0.4F}});
    }
  }
  return found;
}

float FloorPlan::clearance(std::size_t actor, const Vector2& point) const {
  float least = HUGE_VALF;
  for (const FloorPatch& patch : furniture_[actor]) least = std::min(least, patch.distance_to(point));
  return least;
}

Way FloorPlan::way_of(std::size_t actor, WalkAction walk, Time start) const {
  Journey journey(gait_for(cast_[actor].skeleton, walk.style, walk.speed), start, rest(actor));
  journey.go(walk);
  journey.finish();
  return {std::move(walk), journey.route()};
}

std::optional<Time> FloorPlan::first_within(const Route& route, std::size_t other, float room,
                                            Time until) const {
  constexpr Time glance = std::chrono::milliseconds(40);
  constexpr float fastest_closing = 6;
  const auto gap_at = [&](Time time) {
    return (body_middle(cast_[other], time) - route.at(time).position).norm();
  };
  room = std::min(room, gap_at(route.start) - 0.02F);
  for (Time time = route.start; time <= until;) {
    const float spare = gap_at(time) - room;
    if (spare < 0) return time;
    time += std::max(glance, from_seconds(spare / fastest_closing));
  }
  return std::nullopt;
}

bool FloorPlan::is_safe(std::size_t actor, const Route& route) const {
  constexpr float brush = 0.02F;
  const float least = std::min(clearance(actor, route.samples.front().position), 0.0F) - brush;
  for (Time time = route.start; time < route.end();) {
    const float spare = clearance(actor, route.at(time).position) - least;
    if (spare < 0) return false;
    time += std::max(2 * Route::interval, from_seconds(std::min(spare, 10.0F) / 4));
  }
  for (std::size_t other = 0; other < size(); ++other) {
    // A seated body's middle is behind its knees.
    const float room = bodily_room + (is_seated(other) ? 0.15F : 0);
    if (other != actor && first_within(route, other, room, std::max(route.end(), still_from_[other])))
      return false;
  }
  return true;
}

void FloorPlan::commit(std::size_t actor, const Way& way, std::string rule) {
  if (way.route.samples.size() == 1) return;
  cast_[actor].ground.stretches.push_back(
      {way.route.start, [route = way.route](Time time) { return route.at(time); }});
  still_from_[actor] = way.route.end();
  pending.cues.emplace_back(
      Id<Actor>{static_cast<std::uint32_t>(actor)},
      attendees_.writer(GatheringTrack::steps)
          .cue(way.walk, Point::start, way.route.start, std::move(rule), way.route.end() - way.route.start));
}

}  // namespace troupe::gatherings
