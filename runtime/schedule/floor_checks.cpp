#include "runtime/schedule/floor_checks.h"

#include "runtime/motion/holding.h"
#include "runtime/motion/lying.h"
#include "runtime/motion/turning_back.h"
#include "runtime/schedule/collisions.h"
#include "runtime/schedule/floor_plan.h"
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

/// Who is on a seat as a walk to it begins, or sits down on it later.
std::optional<std::size_t> sitter_on(const CastPlan& plan, const Place& seat, CueId id) {
  for (std::size_t actor = 0; actor < plan.cast().size(); ++actor) {
    const Presence& other = plan.cast()[actor];
    const std::vector<SeatChange>& changes = other.ground.seat_changes;
    for (std::size_t i = 0; actor != id.actor && i < changes.size(); ++i) {
      const Time until = i + 1 < changes.size() ? changes[i + 1].end : Time::max();
      if (changes[i].to > 0 && until > plan.cue(id).start &&
          (changes[i].sit.seat == seat.name ||
           (hips_at(other, changes[i].end) - seat.stand.position).norm() < floor_checks.same_seat))
        return actor;
    }
  }
  return std::nullopt;
}

/// The name of the nearest seat that nobody has; empty where there is none.
std::string free_seat_near(const CastPlan& plan, const Place& taken, CueId id) {
  std::pair<float, std::string> nearest{HUGE_VALF, ""};
  for (const Place& seat : plan.program().scenery->places) {
    if (seat.seat_height && !sitter_on(plan, seat, id))
      nearest = std::min(nearest, {(seat.stand.position - taken.stand.position).norm(), seat.name});
  }
  return nearest.second;
}

class TouchChecks {
 public:
  explicit TouchChecks(const CastPlan& plan)
      : plan_(plan), program_(plan.program()), tracks_(plan.prop_tracks()) {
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
          (ground.seating_at(time).depth > 0 && !std::get<TouchAction>(plan_.cue(id).action).stays_seated)) {
        return time;
      }
    }
    return std::nullopt;
  }

  std::optional<Hindrance> fault_of_hands(CueId leader, CueId follower) const {
    const auto& touch = std::get<TouchAction>(plan_.cue(leader).action);
    const Side other_hand = std::get<TouchAction>(plan_.cue(follower).action).hand;
    const Time before = time_of(plan_.cue(leader), Point::stroke) - Time(1);
    for (std::size_t prop = 0; prop < tracks_.size() && touch.kind != TouchKind::hug; ++prop) {
      const std::string& id = program_.scenery->props[prop].id;
      const PropState& state = change_at(tracks_[prop], before).state;
      const bool is_leaders = state.holder == Id<Actor>{leader.actor};
      if (touch.kind == TouchKind::give && id == touch.prop) {
        if (!is_leaders) return Hindrance{Hindrance::Kind::not_holding, leader, {}, {}, id};
        if (state.hand != touch.hand) return Hindrance{Hindrance::Kind::other_hand, leader, {}, {}, id};
      } else if ((is_leaders && state.hand == touch.hand) ||
                 (state.holder == Id<Actor>{follower.actor} && state.hand == other_hand &&
                  touch.kind != TouchKind::shoulder)) {
        return full_hands(is_leaders ? leader : follower, program_, tracks_, before)
            .value_or(Hindrance{
                Hindrance::Kind::hand_full, leader, program_.actors[state.holder->index].id, {}, id});
      }
    }
    return std::nullopt;
  }

  const CastPlan& plan_;
  const Program& program_;
  std::vector<PropTrack> tracks_;
  std::vector<std::vector<Touch>> touches_;  ///< By actor, in order.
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
      hindrance = {Hindrance::Kind::seat_taken,
                   hindrance.cue,
                   program.actors[*sitter].id,
                   {},
                   free_seat_near(plan, *seat, hindrance.cue)};
  }
  // One who never got to the seat sits down wherever that is, which is no second mistake.
  std::erase_if(hindrances, [&](const Hindrance& each) {
    return lost.contains(each.cue) && std::holds_alternative<SitAction>(plan.cue(each.cue).action);
  });
}

void find_absences(const CastPlan& plan, std::vector<Hindrance>& hindrances) {
  std::vector<Hindrance> found;
  for (std::uint32_t actor = 0; actor < plan.cast().size(); ++actor) {
    const GroundTrack& ground = plan.cast()[actor].ground;
    const Actor& own = plan.program().actors[actor];
    for (CueId id{actor, 0}; id.cue < own.cues.size(); ++id.cue) {
      const Cue& cue = plan.cue(id);
      const auto* presence = std::get_if<PresenceAction>(&cue.action);
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      // What goes with the words of one who is only heard is no mistake.
      const bool needs_body =
          traits_of(cue.action).occupies && !std::holds_alternative<SpeechAction>(cue.action) &&
          cue.track != "speech tags" && !is_implied_turn(cue) && (touch == nullptr || touch->leads);
      // An exit that finds no way has no length, so the actor is gone as it begins.
      const bool is_lost_exit = walk_of(cue.action) != nullptr && id.cue + 1 < own.cues.size() &&
                                std::holds_alternative<PresenceAction>(own.cues[id.cue + 1].action) &&
                                ground.is_present_at(cue.start - Time(1));
      const bool is_wrong = presence != nullptr
                                ? plan.travel(id).outcome == TravelOutcome::already_there
                                : needs_body && !is_lost_exit && !ground.is_present_at(cue.start);
      if (!is_wrong || plan.is_kept(id) || is_automatic(cue)) continue;
      const bool enters = presence != nullptr && presence->appears_at;
      found.push_back(
          {enters ? Hindrance::Kind::already_present : Hindrance::Kind::not_present, id, own.id, cue.start});
    }
  }
  // They come first, since they explain whatever else went wrong with those cues.
  hindrances.insert(hindrances.begin(), found.begin(), found.end());
}

void find_cramped_floors(const CastPlan& plan, std::vector<Hindrance>& hindrances) {
  constexpr int steps = 6;
  for (std::uint32_t actor = 0; actor < plan.cast().size(); ++actor) {
    const Presence& own = plan.cast()[actor];
    for (CueId id{actor, 0}; id.cue < plan.program().actors[actor].cues.size(); ++id.cue) {
      const Cue& cue = plan.cue(id);
      const auto* sit = std::get_if<SitAction>(&cue.action);
      if (sit == nullptr || sit->stance != Stance::lie || sit->berth || plan.is_kept(id)) continue;
      const Placement feet = own.ground.place_at(cue.end);
      const Vector2 head = on_floor(eyes_when_lying(own.skeleton, {}, feet));
      for (int step = 1; step <= steps; ++step) {
        const Vector2 point = feet.position + (head - feet.position) * static_cast<float>(step) / steps;
        const Obstacle* in = obstacle_at(plan.program().scenery.get(), own.skeleton, point);
        if (in == nullptr) continue;
        hindrances.push_back({Hindrance::Kind::no_room, id, in->name});
        break;
      }
    }
  }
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
