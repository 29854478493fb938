#include "runtime/motion/travel.h"

#include <numeric>

#include "runtime/base/limits.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/journey.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Beyond these bearings an actor turns before pointing or looking, until the target is at `comfortable`.
struct AimingTurn {
  float pointing = radians(100);
  float gazing = radians(115);
  float comfortable = radians(35);
};

class TravelPlanner {
 public:
  TravelPlanner(const Actor& actor, const Library& library, const Skeleton& skeleton)
      : cues_(actor.cues), library_(library), skeleton_(skeleton) {
    plan_.travels.resize(cues_.size());
    plan_.ground.start = actor.start;
    if (!actor.seated) return;
    const float height = seat_change(skeleton, gait_of(*actor.seated), {}, {}, &*actor.seated).seat_height;
    // Before any cue can start, so that one at time 0 finds the actor seated.
    plan_.ground.seat_changes.push_back({-limits::performance, -limits::performance, 1, 1, height});
  }

  TravelPlan run() {
    std::vector<std::size_t> order(cues_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
      return std::tuple(cues_[i].start, -cues_[i].priority, !is_travel(cues_[i].action));
    });
    for (const std::size_t index : order) {
      const Cue& cue = cues_[index];
      if (const auto* clip = std::get_if<ClipAction>(&cue.action)) {
        if (clip_travels(*library_.clips[clip->clip].clip, cue.mask)) add_clip(index);
      } else if (is_travel(cue.action) || aim_of(cue.action)) {
        add_journey(index);
      }
    }
    advance_to(Time::max());
    return std::move(plan_);
  }

 private:
  struct Aim {
    Target target;
    float widest;
  };

  static std::optional<Aim> aim_of(const Action& action) {
    if (const auto* point = std::get_if<PointAction>(&action))
      return Aim{point->target, AimingTurn().pointing};
    const auto* gaze = std::get_if<GazeAction>(&action);
    if (gaze != nullptr && gaze->trunk_share == 1) return Aim{gaze->target, AimingTurn().gazing};
    return std::nullopt;
  }

  Gait gait_of(const Action& action) const {
    const double speed = std::visit(
        [](const auto& any) {
          if constexpr (requires { any.speed; }) return any.speed;
          return 1.0;
        },
        action);
    const WalkAction* walk = walk_of(action);
    return walk != nullptr ? gait_for(skeleton_, walk->style, walk->speed)
                           : gait_for(skeleton_, WalkStyle::normal, speed);
  }

  float bearing(const Target& target, const Placement& place) const {
    const Vector2 offset = on_floor(target_point(target, skeleton_, place)) - place.position;
    return offset.norm() < Journey::same_place ? 0 : wrap_angle(heading_of(offset) - place.heading);
  }

  /// The turn on the spot that an action asks for.
  float turn_for(const Action& action, const Placement& place) const {
    if (const auto* face = std::get_if<FaceAction>(&action)) return bearing(face->target, place);
    const std::optional<Aim> aim = aim_of(action);
    const float angle = aim ? bearing(aim->target, place) : 0;
    return aim && std::abs(angle) > aim->widest ? angle - std::copysign(AimingTurn().comfortable, angle) : 0;
  }

  bool under_way(Time time) const { return owner_ && time < plan_.travels[*owner_].stepping.end; }

  /// Settles the ground up to `time`: stops a journey that is cut, and gives clips the time left free.
  void advance_to(Time time) {
    if (owner_ && is_cut(cues_[*owner_]) && cues_[*owner_].end <= time &&
        under_way(cues_[*owner_].end + lag_)) {
      Travel& travel = plan_.travels[*owner_];
      Journey halt = begin_journey(travel.gait, cues_[*owner_].end + lag_, plan_.ground.steps);
      halt.finish();
      commit(halt);
      travel.stepping.end = halt.now();
      owner_.reset();
      settled_ = halt.now();
    }
    while (true) {
      std::erase_if(clips_, [&](std::size_t clip) { return cues_[clip].end <= settled_; });
      if (clips_.empty() || settled_ >= time) break;
      // Clips are listed by start, and the first of the strongest wins.
      const Cue& cue =
          cues_[*std::ranges::max_element(clips_, {}, [&](std::size_t i) { return cues_[i].priority; })];
      const Interval owned{settled_, std::min(cue.end, time)};
      plan_.ground.stretches.push_back(
          clip_stretch(cue, library_, skeleton_, owned, plan_.ground.place_at(settled_)));
      settled_ = owned.end;
    }
    settled_ = std::max(settled_, time);
  }

  void add_clip(std::size_t index) {
    const Time start = cues_[index].start;
    advance_to(start);
    clips_.push_back(index);
    if (!under_way(start) || cues_[index].priority <= cues_[*owner_].priority) return;
    if (plan_.ground.stretches.back().start > start) return;
    for (std::vector<Step>& steps : plan_.ground.steps) {
      while (!steps.empty() && steps.back().lift >= start) steps.pop_back();
      if (!steps.empty())
        steps.back().planted_until = std::min(steps.back().planted_until, std::max(start, steps.back().land));
    }
    plan_.travels[*owner_].stepping.end = start;
    owner_.reset();
    settled_ = start;
  }

  /// Who keeps the ground from this cue, if anyone.
  std::optional<std::size_t> stronger_than(const Cue& cue, Time start) const {
    for (const std::size_t clip : clips_) {
      if (cues_[clip].end > cue.start && cues_[clip].priority > cue.priority) return clip;
    }
    if (!under_way(start)) return std::nullopt;
    const double held_at = cues_[*owner_].priority;
    return held_at > cue.priority || (held_at == cue.priority && !is_travel(cue.action)) ? owner_
                                                                                         : std::nullopt;
  }

  Journey begin_journey(const Gait& gait, Time start, Footsteps& steps) const {
    Journey journey(gait, start, plan_.ground.place_at(start));
    if (under_way(start) && plan_.ground.seating_at(start).depth == 0)
      journey.stop(plan_.ground.velocity_at(start), steps);
    return journey;
  }

  /// Adds an action's manoeuvres to a journey, and returns its sitting down or standing up.
  std::optional<SeatChange> manoeuvre(const Action& action, Journey& journey, const Gait& gait) const {
    const Seating seating = plan_.ground.seating_at(journey.route().start);
    const auto* sit = std::get_if<SitAction>(&action);
    const WalkAction* walk = walk_of(action);
    const float angle = turn_for(action, journey.place());
    const bool turns = std::abs(angle) >= Journey::same_heading;
    const bool walks = walk != nullptr && journey.must_go(*walk);
    const bool rises = turns || walks || std::holds_alternative<StandAction>(action) ||
                       std::holds_alternative<TouchAction>(action);
    std::optional<SeatChange> change;
    if (sit != nullptr ? seating.depth < 1 : rises && seating.depth > 0) {
      change = seat_change(skeleton_, gait, journey.now(), seating, sit);
      journey.wait(change->end - change->start);
    }
    if (turns) journey.turn(angle);
    if (walks) journey.go(*walk);
    journey.finish();
    return change;
  }

  void add_journey(std::size_t index) {
    const Cue& cue = cues_[index];
    advance_to(cue.start);
    Travel& travel = plan_.travels[index];
    if (owner_ && cues_[*owner_].end <= cue.start) {
      lag_ = std::max(lag_, plan_.travels[*owner_].stepping.end - cue.start);
    }
    const Time start = std::max(
        cue.start + lag_, plan_.ground.stretches.empty() ? Time() : plan_.ground.stretches.back().start);
    travel.arrival = plan_.ground.place_at(start);
    travel.gait = gait_of(cue.action);
    const bool optional = !is_travel(cue.action);
    const std::optional<std::size_t> stronger = stronger_than(cue, start);
    const bool masked = (cue.mask & travel_mask()) != travel_mask();
    if (std::holds_alternative<TouchAction>(cue.action)) touch_ = &cue;
    const bool in_touch = touch_ != nullptr && cue.start < touch_->end && cue.priority <= touch_->priority;
    if (optional &&
        (stronger || masked || in_touch || turn_for(cue.action, travel.arrival) == 0 ||
         (plan_.ground.seating_at(start).depth > 0 && std::holds_alternative<GazeAction>(cue.action)))) {
      return;
    }
    if (stronger || masked || cue.end < cue.start) {
      Journey unseen(travel.gait, start, travel.arrival);
      manoeuvre(cue.action, unseen, travel.gait);
      travel.length = unseen.now() - start;
      travel.outcome = masked     ? TravelOutcome::masked
                       : stronger ? TravelOutcome::outranked
                                  : TravelOutcome::none;
      travel.rival = stronger.value_or(0);
      return;
    }
    const bool takes_over = under_way(start);
    Journey journey = begin_journey(travel.gait, start, plan_.ground.steps);
    if (const std::optional<SeatChange> change = manoeuvre(cue.action, journey, travel.gait)) {
      std::erase_if(plan_.ground.seat_changes, [&](const SeatChange& other) { return other.start > start; });
      plan_.ground.seat_changes.push_back(*change);
    }
    travel.length = journey.now() - start;
    travel.outcome = travel.length > Time() ? TravelOutcome::made : TravelOutcome::already_there;
    if (travel.outcome == TravelOutcome::already_there) return;
    if (takes_over) {
      plan_.travels[*owner_].stepping.end = start;
      plan_.travels[*owner_].taken_over = true;
      travel.rival = *owner_;
      travel.interrupts = true;
      if (cues_[*owner_].priority == cue.priority && is_travel(cues_[*owner_].action))
        travel.outcome = TravelOutcome::clashes;
    }
    commit(journey);
    travel.stepping = {start, journey.now()};
    travel.arrival = journey.place();
    owner_ = index;
    settled_ = journey.now();
  }

  void commit(const Journey& journey) {
    plan_.ground.stretches.push_back(
        {journey.route().start, [route = journey.route()](Time time) { return route.at(time); }});
    for (const Side side : both_sides) {
      std::vector<Step>& steps = plan_.ground.steps[side];
      while (!steps.empty() && steps.back().lift >= journey.route().start) steps.pop_back();
      steps.insert(steps.end(), journey.steps()[side].begin(), journey.steps()[side].end());
    }
  }

  const std::vector<Cue>& cues_;
  const Library& library_;
  const Skeleton& skeleton_;
  TravelPlan plan_;
  std::optional<std::size_t> owner_;  ///< The cue of the latest journey.
  std::vector<std::size_t> clips_;    ///< Travelling clips that have started and not ended.
  Time settled_{};                    ///< Up to here the ground is given out.
  const Cue* touch_ = nullptr;        ///< The latest, during which nobody turns to look or point.
  Time lag_{};
};

}  // namespace

bool is_travel(const Action& action) {
  return std::holds_alternative<WalkAction>(action) || std::holds_alternative<FaceAction>(action) ||
         std::holds_alternative<SitAction>(action) || std::holds_alternative<StandAction>(action) ||
         std::holds_alternative<TouchAction>(action);
}

const WalkAction* walk_of(const Action& action) {
  if (const auto* touch = std::get_if<TouchAction>(&action)) return &touch->approach;
  return std::get_if<WalkAction>(&action);
}

TravelPlan plan_travel(const Actor& actor, const Library& library, const Skeleton& skeleton) {
  return TravelPlanner(actor, library, skeleton).run();
}

}  // namespace troupe
