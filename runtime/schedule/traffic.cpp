#include "runtime/schedule/traffic.h"

#include "runtime/program/characters.h"
#include "runtime/program/direction.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Passing {
  float room = 0.06F;            ///< Between two bodies.
  float personal_space = 0.75F;  ///< From middle to middle.
  float talking = 2;             ///< Two who are nearer, and face each other, are not walked between.
  float facing = radians(60);
  float tolerance = 0.03F;
  float same_spot = 0.75F;                      ///< It takes in the spots beside a place that is taken.
  float closest = least_apart + 0.06F;          ///< With room for two bodies to sway.
  float creep = 0.002F;                         ///< How much nearer two may come who begin closer than that.
  Time glance = std::chrono::milliseconds(60);  ///< Between two looks at someone who is near.
  Time foresight =
      std::chrono::milliseconds(350);  ///< Ahead of a walker is kept free too, so one passes behind.
  Time longest_stay = std::chrono::seconds(20);
  float clip_speed = 10;  ///< Metres a second that no clip is taken to pass.
  float spurt = 1.5F;     ///< Of a gait's speed.
  std::size_t looks_for_each_pair = 100'000;
};

constexpr Passing passing;

/// Where a walk is meant to end, if that does not depend on anyone else.
std::optional<Vector2> goal_of(const Cue& cue, const Scenery* scenery) {
  const auto* walk = std::get_if<WalkAction>(&cue.action);
  if (walk == nullptr || !walk->goal || walk->goal->actor || !walk->goal->point) return std::nullopt;
  for (const Place& place : scenery != nullptr ? std::span(scenery->places) : std::span<const Place>()) {
    if (place.name == walk->goal->name) return place.stand.position;
  }
  return on_floor(*walk->goal->point);
}

/// A walk to where its actor stands already makes way for nobody.
bool leads_away(const Cue& cue, const std::optional<Vector2>& from, const Scenery* scenery) {
  const std::optional<Vector2> goal = goal_of(cue, scenery);
  return std::holds_alternative<WalkAction>(cue.action) &&
         (!goal || !from || (*goal - *from).norm() > passing.same_spot);
}

}  // namespace

Traffic::Traffic(const CastPlan& plan, CueId id, DepartureDelay departure_delay)
    : plan_(plan),
      actor_(id.actor),
      is_written_(plan.cue(id).arrival.script == 0),
      leaves_(plan.cast().size(), Time::max()) {
  const Cue& own = plan.cue(id);
  const Scenery* scenery = plan.program().scenery.get();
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
        const bool walks_on = walk != nullptr && (departure_delay || !walk->points.empty()) &&
                              leads_away(cues[i], goal_of(own, scenery), scenery);
        if (cues[i].start > own.start && (walks_on || std::holds_alternative<PresenceAction>(cues[i].action)))
          stays_ = std::clamp(cues[i].start - own.end, Time(), stays_);
        continue;
      }
      still_from_ = std::max(still_from_, plays_clip ? cues[i].end : travel.stepping.end);
      if (std::holds_alternative<PresenceAction>(cues[i].action))
        still_from_ = std::max(still_from_, cues[i].end);
      if (walk == nullptr || walk->goal || plan.is_kept({actor, i}))
        routed_until_ = std::max(routed_until_, travel.stepping.end);
    }
  }
  for (const CueId open : plan.open_cues()) {
    if (departure_delay && leads_away(plan.cue(open), plan.travel(open).arrival.position, scenery) &&
        !plan.waits_for_open(open))
      leaves_[open.actor] = std::min(leaves_[open.actor], plan.cue(open).start + *departure_delay);
  }
}

float Traffic::room_from(std::size_t actor) const {
  return std::max(
      body_radius(plan_.cast()[actor_].skeleton) + body_radius(plan_.cast()[actor].skeleton) + passing.room,
      passing.closest + passing.tolerance);
}

bool Traffic::is_taken_for_good(const Vector2& spot) const {
  for (std::size_t actor = 0; actor < plan_.cast().size(); ++actor) {
    if (actor != actor_ && leaves_[actor] == Time::max() && stays_ > passing.longest_stay &&
        still_from_ <= routed_until_ &&
        patch_under(plan_.cast()[actor], still_from_).distance_to(spot) < least_apart)
      return true;
  }
  return false;
}

std::optional<Traffic::Encounter> Traffic::first_encounter(const Route& route) const {
  std::optional<Encounter> first;
  Time until = route.end() + std::min(stays_, std::max(passing.longest_stay, routed_until_ - route.end()));
  until = std::min(until, std::max(route.end(), still_from_) + passing.glance);
  for (std::size_t actor = 0; actor < plan_.cast().size(); ++actor) {
    if (actor == actor_) continue;
    const Presence& other = plan_.cast()[actor];
    // Two who already stand close may part.
    const FloorPatch at_first = patch_under(other, route.start);
    const Vector2& origin = route.samples.front().position;
    const float room =
        std::min(room_from(actor), (at_first.place.position - origin).norm()) - passing.tolerance;
    const float closest = std::min(passing.closest, at_first.distance_to(origin) - passing.creep);
    for (Time time = route.start; time < until;) {
      ++looks_;
      const FloorPatch under = patch_under(other, time);
      const Vector2& there = under.place.position;
      const auto gap_to = [&](const Vector2& point) {
        const float apart = (there - point).norm();
        return std::min(apart - room,
                        (under.half_size.isZero(0) ? apart : under.distance_to(point)) - closest);
      };
      const float gap = gap_to(route.at(time).position);
      const bool makes_way = time > leaves_[actor] && gap_to(route.samples.back().position) < 0;
      if (gap < 0 && !makes_way) {
        first = {actor, time, there != body_middle(other, time - passing.glance)};
        until = time;
      }
      // Nothing can happen until the two have had time to close the gap.
      const Time clear =
          std::min(from_seconds(gap / (2 * fastest_)), other.ground.next_presence_change(time) - time);
      time += passing.glance * std::max<std::int64_t>(clear / passing.glance, 1);
    }
  }
  return first;
}

std::vector<FloorPatch> Traffic::social_spaces(const Vector2& from, const Vector2& to, Time time) const {
  // A written walk is planned before roles move anyone.
  const Direction* direction = plan_.program().direction.get();
  const Characters* characters = is_written_ && direction != nullptr ? direction->characters.get() : nullptr;
  const auto may_wander = [&](std::size_t actor) {
    return characters != nullptr && std::ranges::any_of(characters->cast, [&](const Character& each) {
             return each.actor.index == actor && !each.personality.roles.empty();
           });
  };
  std::vector<Placement> standing;
  for (std::size_t actor = 0; actor < plan_.cast().size(); ++actor) {
    const GroundTrack& ground = plan_.cast()[actor].ground;
    if (actor != actor_ && !may_wander(actor) && ground.is_present_at(time) &&
        leaves_[actor] == Time::max() && ground.seating_at(time).depth == 0 &&
        ground.velocity_at(time).isZero(passing.creep))
      standing.push_back(ground.place_at(time));
  }
  const auto faces = [](const Placement& one, const Placement& other) {
    return std::abs(wrap_angle(heading_of(other.position - one.position) - one.heading)) < passing.facing;
  };
  std::vector<FloorPatch> spaces;
  for (std::size_t a = 0; a < standing.size(); ++a) {
    spaces.push_back({{standing[a].position}, Vector2::Zero(), passing.personal_space});
    for (std::size_t b = 0; b < a; ++b) {
      const Vector2 across = standing[b].position - standing[a].position;
      if (across.norm() < passing.talking && faces(standing[a], standing[b]) &&
          faces(standing[b], standing[a]))
        spaces.push_back(
            {{standing[a].position + across / 2, heading_of(across)}, {0, across.norm() / 2}, least_apart});
    }
  }
  // Those whom one sets off from, or goes to, are no bystanders.
  std::erase_if(spaces, [&](const FloorPatch& space) {
    return std::min(space.distance_to(from), space.distance_to(to)) < passing.same_spot / 2;
  });
  return spaces;
}

bool Traffic::is_over_budget() const {
  return looks_ > passing.looks_for_each_pair * plan_.cast().size() * plan_.cast().size();
}

std::vector<FloorPatch> Traffic::patches_for(const Encounter& encounter) const {
  std::vector<FloorPatch> patches(encounter.walks ? 3 : 1);
  Time time = encounter.time;
  for (FloorPatch& patch : patches) {
    patch = {{body_middle(plan_.cast()[encounter.actor], time)}, Vector2::Zero(), room_from(encounter.actor)};
    time += passing.foresight;
  }
  FloorPatch seated = patch_under(plan_.cast()[encounter.actor], encounter.time);
  seated.radius = passing.closest + passing.tolerance;
  if (!seated.half_size.isZero(0)) patches.push_back(seated);
  return patches;
}

}  // namespace troupe
