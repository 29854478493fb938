#include "runtime/schedule/floor_checks.h"

#include "runtime/motion/holding.h"
#include "runtime/schedule/shortest_way.h"

namespace troupe {
namespace {

struct FloorChecks {
  Time interval = std::chrono::milliseconds(60);
  Time same_event = std::chrono::seconds(1);
  float drift = 0.02F;  ///< Metres from its place that a body may be during a touch.
  float swivel = radians(12);
};

constexpr FloorChecks floor_checks;

std::optional<Hindrance> furniture_met(const CastPlan& plan, CueId id) {
  const Presence& own = plan.cast()[id.actor];
  const Interval& stepping = plan.travel(id).stepping;
  // Only the start is excused: where the actor stands then is another cue's doing.
  const Vector2 from = own.ground.place_at(stepping.start).position;
  const Crossing leaving{from, from};
  const float least = visible_overlap * body_radius(own.skeleton);
  for (Time time = stepping.start; time < stepping.end; time += floor_checks.interval) {
    const Vector2 point = own.ground.place_at(time).position;
    for (const Obstacle& obstacle : plan.program().scenery->obstacles) {
      if (leaving.slack(patch_of(obstacle), point, least) < 0 && is_in_the_way(obstacle, own.skeleton))
        return Hindrance{Hindrance::Kind::through_furniture, id, obstacle.name, time};
    }
  }
  return std::nullopt;
}

std::optional<Hindrance> actor_met(const CastPlan& plan, CueId id) {
  const Presence& own = plan.cast()[id.actor];
  const Interval& stepping = plan.travel(id).stepping;
  std::optional<Hindrance> first;
  for (std::size_t actor = 0; actor < plan.cast().size(); ++actor) {
    if (actor == id.actor) continue;
    const Presence& other = plan.cast()[actor];
    const auto apart = [&](Time time) { return (body_middle(own, time) - body_middle(other, time)).norm(); };
    const float least = std::min(visible_overlap * (body_radius(own.skeleton) + body_radius(other.skeleton)),
                                 apart(stepping.start) - floor_checks.drift);
    for (Time time = stepping.start; time < (first ? first->time : stepping.end);
         time += floor_checks.interval) {
      if (apart(time) < least)
        first = {Hindrance::Kind::through_actor, id, plan.program().actors[actor].id, time};
    }
  }
  return first;
}

/// The holding in force at a time, unless the prop rests.
std::optional<Holding> holding_at(const Program& program, const Prop& prop, Time time) {
  std::optional<Holding> latest;
  for (const Holding& holding : holdings_of(program, prop)) {
    if (!latest || holding.taking.start < time) latest = holding;
  }
  return latest;
}

std::optional<Hindrance> fault_of_hands(const CastPlan& plan, const TouchCues& cues) {
  const Program& program = plan.program();
  const auto& touch = std::get<TouchAction>(plan.cue(cues.leader).action);
  if (!program.scenery) return std::nullopt;
  for (const Prop& prop : program.scenery->props) {
    const std::optional<Holding> holding =
        holding_at(program, prop, time_of(plan.cue(cues.leader), Point::stroke));
    if (touch.kind == TouchKind::give && prop.id == touch.prop) {
      if (!holding || holding->actor.index != cues.leader.actor)
        return Hindrance{Hindrance::Kind::not_holding, cues.leader, {}, {}, prop.id};
      if (holding->hand != touch.hand)
        return Hindrance{Hindrance::Kind::other_hand, cues.leader, {}, {}, prop.id};
    } else if (holding && holding->hand == touch.hand &&
               (holding->actor.index == cues.leader.actor ||
                (holding->actor.index == cues.follower.actor && touch.kind != TouchKind::shoulder))) {
      return Hindrance{
          Hindrance::Kind::hand_full, cues.leader, program.actors[holding->actor.index].id, {}, prop.id};
    }
  }
  return std::nullopt;
}

}  // namespace

void find_blocked_walks(const CastPlan& plan, std::vector<Hindrance>& hindrances) {
  const Program& program = plan.program();
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (std::uint32_t cue = 0; cue < program.actors[actor].cues.size(); ++cue) {
      const CueId id{actor, cue};
      const WalkAction* walk = walk_of(plan.cue(id).action);
      if (walk == nullptr || walk->points.empty()) continue;
      const bool authored = !walk->goal && std::holds_alternative<WalkAction>(plan.cue(id).action);
      std::optional<Hindrance> met = authored && program.scenery ? furniture_met(plan, id) : std::nullopt;
      if (!met) met = actor_met(plan, id);
      // Two who walk into each other are one mistake.
      const auto mirrors = [&](const Hindrance& other) {
        return other.kind == Hindrance::Kind::through_actor && other.kind == met->kind &&
               other.what == program.actors[actor].id && met->what == program.actors[other.cue.actor].id &&
               std::chrono::abs(other.time - met->time) < floor_checks.same_event;
      };
      if (met && std::ranges::none_of(hindrances, mirrors)) hindrances.push_back(*met);
    }
  }
}

std::optional<Hindrance> fault_of(const CastPlan& plan, const TouchCues& touch) {
  for (const CueId id : {touch.leader, touch.follower}) {
    const Cue& cue = plan.cue(id);
    const Actor& actor = plan.program().actors[id.actor];
    const Time stroke = time_of(cue, Point::stroke);
    const Time relax = std::min(time_of(cue, Point::relax), cue.end);
    if (cue.end <= stroke) return std::nullopt;
    for (const Cue& other : actor.cues) {
      if (&other == &cue || !std::holds_alternative<TouchAction>(other.action) || other.start >= relax ||
          time_of(other, Point::relax) <= cue.start) {
        continue;
      }
      // Of two touches at once, the later is the mistake.
      if (std::pair(other.start, other.track_number) > std::pair(cue.start, cue.track_number))
        return std::nullopt;
      return Hindrance{Hindrance::Kind::hand_busy, touch.leader, actor.id, cue.start};
    }
    const GroundTrack& ground = plan.cast()[id.actor].ground;
    const Travel& travel = plan.travel(id);
    const bool kept_back = travel.outcome == TravelOutcome::outranked && travel.length > Time();
    for (Time time = stroke; time <= relax; time += floor_checks.interval) {
      const Placement place = ground.place_at(time);
      if (kept_back || (place.position - travel.arrival.position).norm() > floor_checks.drift ||
          std::abs(wrap_angle(place.heading - travel.arrival.heading)) > floor_checks.swivel ||
          ground.seating_at(time).depth > 0) {
        return Hindrance{Hindrance::Kind::moves_away, touch.leader, actor.id, time};
      }
    }
  }
  return fault_of_hands(plan, touch);
}

}  // namespace troupe
