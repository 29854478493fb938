#include "runtime/schedule/floor_checks.h"

#include "runtime/motion/holding.h"
#include "runtime/schedule/collisions.h"
#include "runtime/schedule/shortest_way.h"

namespace troupe {
namespace {

struct FloorChecks {
  Time interval = std::chrono::milliseconds(60);
  float drift = 0.02F;  ///< Metres from its place that a body may be during a touch.
  float same_seat = 0.25F;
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

/// Who sits down on a seat after a walk to it has begun.
std::optional<std::size_t> sitter_on(const CastPlan& plan, const Place& seat, CueId id) {
  for (std::size_t actor = 0; actor < plan.cast().size(); ++actor) {
    const Presence& other = plan.cast()[actor];
    const std::vector<SeatChange>& changes = other.ground.seat_changes;
    for (std::size_t i = 0; actor != id.actor && i < changes.size(); ++i) {
      if (changes[i].to > 0 && changes[i].end > plan.cue(id).start &&
          (hips_at(other, changes[i].end) - seat.stand.position).norm() < floor_checks.same_seat)
        return actor;
    }
  }
  return std::nullopt;
}

class TouchChecks {
 public:
  explicit TouchChecks(const CastPlan& plan) : plan_(plan), program_(plan.program()) {
    for (const Actor& actor : program_.actors) {
      std::vector<Touch>& touches = touches_.emplace_back();
      for (const Cue& cue : actor.cues) {
        if (std::holds_alternative<TouchAction>(cue.action)) touches.push_back({&cue});
      }
      std::ranges::sort(touches, {}, turn_of);
      const Cue* latest = nullptr;
      for (Touch& touch : touches) {
        touch.before = latest;
        if (latest == nullptr || time_of(*touch.cue, Point::relax) > time_of(*latest, Point::relax))
          latest = touch.cue;
      }
    }
    if (!program_.scenery) return;
    for (const Prop& prop : program_.scenery->props) holdings_.push_back(holdings_of(program_, prop));
  }

  std::optional<Hindrance> fault_of(CueId leader, CueId follower) const {
    for (const CueId id : {leader, follower}) {
      const Cue& cue = plan_.cue(id);
      const std::string& actor = program_.actors[id.actor].id;
      const Interval contact{time_of(cue, Point::stroke), std::min(time_of(cue, Point::relax), cue.end)};
      if (cue.end <= contact.start) return std::nullopt;
      // Of two touches at once, the later is the mistake.
      const std::vector<Touch>& touches = touches_[id.actor];
      const auto own = std::ranges::lower_bound(touches, turn_of({&cue}), {}, turn_of);
      if (own->before != nullptr && time_of(*own->before, Point::relax) > cue.start) {
        const auto rival = static_cast<std::uint32_t>(own->before - program_.actors[id.actor].cues.data());
        return Hindrance{Hindrance::Kind::hand_busy, leader, actor, cue.start, {}, CueId{id.actor, rival}};
      }
      if (own + 1 != touches.end() && own[1].cue->start < contact.end) return std::nullopt;
      if (const std::optional<Time> time = leaves_place(id, contact))
        return Hindrance{Hindrance::Kind::moves_away, leader, actor, *time};
    }
    return fault_of_hands(leader, follower);
  }

 private:
  struct Touch {
    const Cue* cue;
    const Cue* before = nullptr;  ///< Of the touches before it, the last to let go.
  };

  static std::tuple<Time, int, const Cue*> turn_of(const Touch& touch) {
    return {touch.cue->start, touch.cue->track_number, touch.cue};
  }

  std::optional<Time> leaves_place(CueId id, const Interval& contact) const {
    const GroundTrack& ground = plan_.cast()[id.actor].ground;
    const Travel& travel = plan_.travel(id);
    const bool kept_back = travel.outcome == TravelOutcome::outranked && travel.length > Time();
    for (Time time = contact.start; time <= contact.end; time += floor_checks.interval) {
      const Placement place = ground.place_at(time);
      if (kept_back || (place.position - travel.arrival.position).norm() > floor_checks.drift ||
          std::abs(wrap_angle(place.heading - travel.arrival.heading)) > floor_checks.swivel ||
          ground.seating_at(time).depth > 0) {
        return time;
      }
    }
    return std::nullopt;
  }

  /// The holding in force at a time; null if the prop rests.
  const Holding* holding_at(std::size_t prop, Time time) const {
    const std::vector<Holding>& all = holdings_[prop];
    if (all.empty()) return nullptr;
    return &*std::prev(std::partition_point(all.begin() + 1, all.end(),
                                            [&](const Holding& each) { return each.taking.start < time; }));
  }

  std::optional<Hindrance> fault_of_hands(CueId leader, CueId follower) const {
    const auto& touch = std::get<TouchAction>(plan_.cue(leader).action);
    for (std::size_t prop = 0; prop < holdings_.size(); ++prop) {
      const std::string& id = program_.scenery->props[prop].id;
      const Holding* holding = holding_at(prop, time_of(plan_.cue(leader), Point::stroke));
      if (touch.kind == TouchKind::give && id == touch.prop) {
        if (holding == nullptr || holding->actor.index != leader.actor)
          return Hindrance{Hindrance::Kind::not_holding, leader, {}, {}, id};
        if (holding->hand != touch.hand) return Hindrance{Hindrance::Kind::other_hand, leader, {}, {}, id};
      } else if (holding != nullptr && holding->hand == touch.hand &&
                 (holding->actor.index == leader.actor ||
                  (holding->actor.index == follower.actor && touch.kind != TouchKind::shoulder))) {
        return Hindrance{
            Hindrance::Kind::hand_full, leader, program_.actors[holding->actor.index].id, {}, id};
      }
    }
    return std::nullopt;
  }

  const CastPlan& plan_;
  const Program& program_;
  std::vector<std::vector<Touch>> touches_;     ///< By actor, in order.
  std::vector<std::vector<Holding>> holdings_;  ///< By prop.
};

}  // namespace

void find_blocked_walks(const CastPlan& plan, std::vector<Hindrance>& hindrances) {
  const Program& program = plan.program();
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (CueId id{actor, 0}; id.cue < program.actors[actor].cues.size(); ++id.cue) {
      if (!follows_control_points(plan.cue(id)) || plan.is_kept(id)) continue;
      if (const std::optional<Hindrance> met = furniture_met(plan, id)) hindrances.push_back(*met);
    }
  }
}

void find_taken_seats(const CastPlan& plan, std::vector<Hindrance>& hindrances) {
  const Program& program = plan.program();
  std::set<CueId> lost;
  for (Hindrance& hindrance : hindrances) {
    const auto* walk = std::get_if<WalkAction>(&plan.cue(hindrance.cue).action);
    if (walk == nullptr || !walk->goal || hindrance.kind != Hindrance::Kind::no_way) continue;
    const auto seat = std::ranges::find(program.scenery->places, walk->goal->name, &Place::name);
    if (seat == program.scenery->places.end() || !seat->seat_height) continue;
    const CueId sitting{hindrance.cue.actor, hindrance.cue.cue + 1};
    lost.insert(sitting);
    if (const std::optional<std::size_t> sitter = sitter_on(plan, *seat, hindrance.cue))
      hindrance = {Hindrance::Kind::seat_taken, hindrance.cue, program.actors[*sitter].id};
  }
  // One who never got to the seat sits down wherever that is, which is no second mistake.
  std::erase_if(hindrances, [&](const Hindrance& each) {
    return lost.contains(each.cue) && std::holds_alternative<SitAction>(plan.cue(each.cue).action);
  });
}

void find_faulty_touches(const CastPlan& plan, const std::map<CueId, CueId>& followers,
                         std::vector<Hindrance>& hindrances) {
  if (followers.empty()) return;
  std::set<CueId> hindered;
  for (const Hindrance& hindrance : hindrances) hindered.insert(hindrance.cue);
  const TouchChecks checks(plan);
  for (const auto& [leader, follower] : followers) {
    if (hindered.contains(leader)) continue;
    if (const std::optional<Hindrance> fault = checks.fault_of(leader, follower))
      hindrances.push_back(*fault);
  }
}

}  // namespace troupe
