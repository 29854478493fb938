#include "runtime/schedule/traffic.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Passing {
  float room = 0.06F;  ///< Between two bodies.
  float tolerance = 0.03F;
  Time glance = std::chrono::milliseconds(60);  ///< Between two looks at someone who is near.
  Time foresight =
      std::chrono::milliseconds(350);  ///< Ahead of a walker is kept free too, so one passes behind.
  Time making_way = std::chrono::milliseconds(1500);
  Time longest_stay = std::chrono::seconds(20);
  float clip_speed = 10;  ///< Metres a second that no clip is taken to pass.
  float spurt = 1.5F;     ///< Of a gait's speed.
  std::size_t looks_for_each_pair = 100'000;
};

constexpr Passing passing;

}  // namespace

Traffic::Traffic(const CastPlan& plan, CueId id)
    : plan_(plan), actor_(id.actor), leaves_(plan.cast().size(), Time::max()) {
  const Cue& own = plan.cue(id);
  for (std::uint32_t actor = 0; actor < plan.cast().size(); ++actor) {
    const std::vector<Cue>& cues = plan.program().actors[actor].cues;
    for (const TravelPlanner::Claim& claim : plan.claims_from(actor, own.start)) {
      const std::uint32_t i = claim.cue;
      const auto* walk = std::get_if<WalkAction>(&cues[i].action);
      const bool plays_clip = std::holds_alternative<ClipAction>(cues[i].action);
      const Travel& travel = plan.travel({actor, i});
      if (plays_clip) fastest_ = std::max(fastest_, passing.clip_speed);
      if (is_travel(cues[i].action)) fastest_ = std::max(fastest_, passing.spurt * travel.gait.speed);
      if (actor == actor_) {
        if (walk != nullptr && cues[i].start > own.start)
          stays_ = std::clamp(cues[i].start - own.end, Time(), stays_);
        continue;
      }
      still_from_ = std::max(still_from_, plays_clip ? cues[i].end : travel.stepping.end);
      if (walk != nullptr && walk->goal) routed_until_ = std::max(routed_until_, travel.stepping.end);
    }
  }
  for (const CueId open : plan.open_cues()) {
    if (std::holds_alternative<WalkAction>(plan.cue(open).action))
      leaves_[open.actor] = std::min(leaves_[open.actor], plan.cue(open).start + passing.making_way);
  }
}

float Traffic::room_from(std::size_t actor) const {
  return body_radius(plan_.cast()[actor_].skeleton) + body_radius(plan_.cast()[actor].skeleton) +
         passing.room;
}

std::optional<Traffic::Encounter> Traffic::first_encounter(const Route& route) const {
  std::optional<Encounter> first;
  Time until = route.end() + std::min(stays_, std::max(passing.longest_stay, routed_until_ - route.end()));
  until = std::min(until, std::max(route.end(), still_from_) + passing.glance);
  for (std::size_t actor = 0; actor < plan_.cast().size(); ++actor) {
    if (actor == actor_) continue;
    const Presence& other = plan_.cast()[actor];
    // Two who already stand close may part.
    const float room = std::min(room_from(actor),
                                (body_middle(other, route.start) - route.samples.front().position).norm()) -
                       passing.tolerance;
    for (Time time = route.start; time < until;) {
      ++looks_;
      const Vector2 there = body_middle(other, time);
      const float gap = (there - route.at(time).position).norm() - room;
      const bool makes_way = time > leaves_[actor] && (there - route.samples.back().position).norm() < room;
      if (gap < 0 && !makes_way) {
        first = {actor, time, there != body_middle(other, time - passing.glance)};
        until = time;
      }
      // Nothing can happen until the two have had time to close the gap.
      time += passing.glance * std::max<std::int64_t>(from_seconds(gap / (2 * fastest_)) / passing.glance, 1);
    }
  }
  return first;
}

bool Traffic::is_looked_out() const {
  return looks_ > passing.looks_for_each_pair * plan_.cast().size() * plan_.cast().size();
}

std::vector<FloorPatch> Traffic::patches_for(const Encounter& encounter) const {
  std::vector<FloorPatch> patches(encounter.walks ? 3 : 1);
  Time time = encounter.time;
  for (FloorPatch& patch : patches) {
    patch = {{body_middle(plan_.cast()[encounter.actor], time)}, Vector2::Zero(), room_from(encounter.actor)};
    time += passing.foresight;
  }
  return patches;
}

}  // namespace troupe
