#include "runtime/motion/travel_planner.h"

#include <utility>

#include "runtime/body/body_masks.h"
#include "runtime/motion/clip_motion.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/touch_geometry.h"
#include "runtime/motion/turning_back.h"
#include "runtime/motion/viewer.h"

namespace troupe {
namespace {

/// Beyond these bearings an actor turns before pointing or looking, until the target is at `comfortable`.
struct AimingTurn {
  float pointing = radians(100);
  float gazing = radians(115);
  float turning_back = radians(60);
  float comfortable = radians(35);
};

constexpr AimingTurn aiming_turn;

template <class Item>
void keep_first(std::vector<Item>& items, std::size_t count) {
  items.resize(std::min(items.size(), count));
}

}  // namespace

TravelPlanner::TravelPlanner(const Actor& actor, const Library& library, const Skeleton& skeleton,
                             GroundTrack& ground, std::vector<Travel>& travels)
    : cues_(actor.cues),
      library_(library),
      skeleton_(skeleton),
      ground_(ground),
      travels_(travels),
      claimed_at_(cues_.size()) {
  travels.assign(cues_.size(), {});
  ground = {actor.start};
  ground.starts_present = actor.is_present;
  if (actor.seated) ground.seat_changes.push_back(seated_from_start(*actor.seated, skeleton, actor.start));
  rests_.push_back(rest_at(Time::min(), 0));
}

void TravelPlanner::note_change(std::uint32_t cue) {
  if (!may_travel(cues_[cue].action)) return;
  const Time time = sets_off(cues_[cue]);
  if (!claimed_at_[cue]) claims_.push_back({.cue = cue});
  claimed_at_[cue] = claimed_at_[cue].value_or(time);
  changed_from_ = std::min({changed_from_.value_or(time), *claimed_at_[cue], time});
}

std::span<const TravelPlanner::Claim> TravelPlanner::plan() {
  if (!changed_from_) return {};
  const std::size_t first = go_back_before(*std::exchange(changed_from_, std::nullopt));
  const std::span<Claim> afresh = std::span(claims_).subspan(first);
  for (Claim& claim : afresh) {
    const Cue& cue = cues_[claim.cue];
    claim = {sets_off(cue), cue.start, -cue.priority, !is_travel(cue.action), claim.cue};
    claimed_at_[claim.cue] = claim.sets_off;
    travels_[claim.cue] = {};
  }
  std::ranges::sort(afresh, std::less());
  for (std::size_t i = first; i < claims_.size(); ++i) {
    const Claim& claim = claims_[i];
    const auto* clip = std::get_if<ClipAction>(&cues_[claim.cue].action);
    if (clip != nullptr && !clip_travels(*library_.clips[clip->clip].clip, cues_[claim.cue].mask)) continue;
    advance_to(claim.sets_off);
    if (clips_.empty() && !under_way(claim.sets_off) && state_.halted <= claim.sets_off &&
        rests_.back().time < claim.sets_off)
      rests_.push_back(rest_at(claim.sets_off, i));
    clip != nullptr ? add_clip(claim.cue) : add_journey(claim.cue);
  }
  advance_to(Time::max());
  return afresh;
}

std::span<const TravelPlanner::Claim> TravelPlanner::claims_from(Time time) const {
  return std::span(claims_).subspan(
      std::prev(std::ranges::upper_bound(rests_, time, {}, &Rest::time))->claim);
}

TravelPlanner::Rest TravelPlanner::rest_at(Time time, std::size_t claim) const {
  return {time,
          claim,
          state_,
          ground_.stretches.size(),
          {{ground_.steps[Side::left].size(), ground_.steps[Side::right].size()}},
          ground_.seat_changes.size(),
          ground_.presence_changes.size()};
}

/// Returns the claim to go on from.
std::size_t TravelPlanner::go_back_before(Time time) {
  while (rests_.back().time >= time) rests_.pop_back();
  const Rest& rest = rests_.back();
  state_ = rest.state;
  clips_.clear();
  keep_first(ground_.stretches, rest.stretches);
  for (const Side side : both_sides) keep_first(ground_.steps[side], rest.steps[side]);
  keep_first(ground_.seat_changes, rest.seat_changes);
  keep_first(ground_.presence_changes, rest.presence_changes);
  return rest.claim;
}

Gait TravelPlanner::gait_of(const Action& action) const {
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

/// The turn on the spot that an action asks for.
float TravelPlanner::turn_for(const Cue& cue, const Placement& place) const {
  const Action& action = cue.action;
  const auto turn_toward = [&](const Target& target, float widest, float short_by) {
    // Lenses are chosen once all steps are settled, so they move no feet.
    const Vector2 offset =
        on_floor(target_point(target.name == lens_name ? Target() : target, skeleton_, place)) -
        place.position;
    const float angle =
        offset.norm() < Journey::same_place ? 0 : wrap_angle(heading_of(offset) - place.heading);
    return std::abs(angle) > widest ? angle - std::copysign(short_by, angle) : 0;
  };
  if (const auto* face = std::get_if<FaceAction>(&action)) return turn_toward(face->target, 0, 0);
  if (const auto* point = std::get_if<PointAction>(&action))
    return turn_toward(point->target, aiming_turn.pointing, aiming_turn.comfortable);
  const auto* gaze = std::get_if<GazeAction>(&action);
  if (gaze == nullptr) return 0;
  return cue.track == turning_back_track
             ? turn_toward(gaze->target, aiming_turn.turning_back, aiming_turn.comfortable / 2)
             : turn_toward(gaze->target, aiming_turn.gazing, aiming_turn.comfortable);
}

bool TravelPlanner::under_way(Time time) const {
  return state_.owner && time < travels_[*state_.owner].stepping.end;
}

/// Settles the ground up to `time`: stops a journey that is cut, and gives clips the time left free.
void TravelPlanner::advance_to(Time time) {
  if (const std::optional<std::size_t> owner = state_.owner; owner && is_cut(cues_[*owner]) &&
                                                             cues_[*owner].end <= time &&
                                                             under_way(cues_[*owner].end + state_.lag)) {
    Journey halt = begin_journey(travels_[*owner].gait, cues_[*owner].end + state_.lag);
    // Nobody stops halfway out of a seat.
    if (!ground_.seat_changes.empty())
      halt.wait(std::max(ground_.seat_changes.back().end, halt.now()) - halt.now());
    halt.finish();
    commit(halt);
    state_.owner.reset();
    state_.settled = state_.halted = travels_[*owner].stepping.end = halt.now();
  }
  while (true) {
    std::erase_if(clips_, [&](std::size_t clip) { return cues_[clip].end <= state_.settled; });
    if (clips_.empty() || state_.settled >= time) break;
    // Clips are listed by start, and the first of the strongest wins.
    const Cue& cue =
        cues_[*std::ranges::max_element(clips_, {}, [&](std::size_t i) { return cues_[i].priority; })];
    const Interval owned{state_.settled, std::min(cue.end, time)};
    ground_.stretches.push_back(clip_stretch(cue, library_, skeleton_, owned, ground_.place_at(owned.start)));
    state_.settled = owned.end;
  }
  state_.settled = std::max(state_.settled, time);
}

void TravelPlanner::add_clip(std::size_t index) {
  const Time start = sets_off(cues_[index]);
  if (cues_[index].end <= start) return;
  clips_.push_back(index);
  if (!under_way(start) || cues_[index].priority <= cues_[*state_.owner].priority) return;
  if (ground_.stretches.back().start > start) return;
  for (std::vector<Step>& steps : ground_.steps) {
    while (!steps.empty() && steps.back().lift >= start) steps.pop_back();
    if (!steps.empty())
      steps.back().planted_until = std::min(steps.back().planted_until, std::max(start, steps.back().land));
  }
  travels_[*state_.owner].stepping.end = start;
  state_.owner.reset();
  state_.settled = start;
}

/// Who keeps the ground from this cue, if anyone.
std::optional<std::size_t> TravelPlanner::stronger_than(const Cue& cue, Time start) const {
  for (const std::size_t clip : clips_) {
    if (cues_[clip].end > sets_off(cue) && cues_[clip].priority > cue.priority) return clip;
  }
  if (!under_way(start)) return std::nullopt;
  const double held_at = cues_[*state_.owner].priority;
  const bool is_stronger = held_at > cue.priority || (held_at == cue.priority && !is_travel(cue.action));
  return is_stronger ? state_.owner : std::nullopt;
}

Journey TravelPlanner::begin_journey(const Gait& gait, Time start) {
  Journey journey(gait, start, ground_.place_at(start));
  if (!under_way(start) || ground_.seating_at(start).depth > 0) return journey;
  const float turned_by = journey.place().heading - ground_.place_at(start - Route::interval).heading;
  journey.stop(ground_.velocity_at(start), turned_by / short_seconds(Route::interval), ground_.steps);
  return journey;
}

/// Adds an action's manoeuvres to a journey, and returns its getting down or up.
std::vector<SeatChange> TravelPlanner::manoeuvre(const Cue& cue, Journey& journey, const Gait& gait) const {
  const Action& action = cue.action;
  const auto* sit = std::get_if<SitAction>(&action);
  const auto* touch = std::get_if<TouchAction>(&action);
  const WalkAction* walk = walk_of(action);
  const float angle = turn_for(cue, journey.place());
  const bool turns = std::abs(angle) >= Journey::same_heading;
  const bool walks = walk != nullptr && journey.must_go(*walk);
  const bool rises = turns || walks || std::holds_alternative<StandAction>(action) ||
                     std::holds_alternative<JumpAction>(action) || (touch != nullptr && !touch->stays_seated);
  std::vector<SeatChange> changes;
  if (sit != nullptr) {
    changes = get_down(*sit, skeleton_, gait, ground_, journey);
  } else if (rises) {
    changes = get_up(skeleton_, gait, ground_, journey);
  } else if (touch != nullptr ? !stays_lying(*touch, ground_.seating_at(journey.now()))
                              : std::holds_alternative<HandleAction>(action)) {
    changes = sit_up(gait, ground_, journey);
  }
  if (turns) journey.turn(angle);
  if (walks) journey.go(*walk);
  journey.finish();
  return changes;
}

void TravelPlanner::add_presence(std::size_t index, Time start) {
  constexpr Time moment = std::chrono::milliseconds(60);
  const std::optional<Placement>& spot = std::get<PresenceAction>(cues_[index].action).appears_at;
  Travel& travel = travels_[index];
  travel.length = moment;
  if (ground_.is_present_at(start) == spot.has_value()) {
    travel.outcome = TravelOutcome::already_there;
    return;
  }
  ground_.presence_changes.push_back(start);
  if (spot) ground_.stretches.push_back({start, [there = *spot](Time) { return there; }});
  travel.outcome = TravelOutcome::made;
  travel.arrival = ground_.place_at(start);
}

void TravelPlanner::add_journey(std::size_t index) {
  const Cue& cue = cues_[index];
  Travel& travel = travels_[index];
  if (state_.owner && cues_[*state_.owner].end <= sets_off(cue))
    state_.lag = std::max(state_.lag, travels_[*state_.owner].stepping.end - sets_off(cue));
  const Time ready = std::max(sets_off(cue) + state_.lag, state_.halted);
  const Time start = ground_.stretches.empty() ? ready : std::max(ready, ground_.stretches.back().start);
  travel.arrival = ground_.place_at(start);
  travel.gait = gait_of(cue.action);
  if (const auto* handle = std::get_if<HandleAction>(&cue.action); handle != nullptr && handle->is_needless)
    return;
  if (std::holds_alternative<PresenceAction>(cue.action)) {
    if (!cue.interruption) add_presence(index, start);
    return;
  }
  const std::optional<std::size_t> stronger = stronger_than(cue, start);
  const bool masked = (cue.mask & travel_mask()) != travel_mask();
  if (keeps_ground(cue.action)) state_.touch = &cue;
  const bool in_touch =
      state_.touch != nullptr && sets_off(cue) < state_.touch->end && cue.priority <= state_.touch->priority;
  if (!is_travel(cue.action) && (stronger || masked || in_touch || turn_for(cue, travel.arrival) == 0 ||
                                 ground_.seating_at(start).depth > 0)) {
    return;
  }
  if (stronger || masked || (is_cut(cue) && cue.end + state_.lag <= ready)) {
    Journey unseen(travel.gait, start, travel.arrival);
    manoeuvre(cue, unseen, travel.gait);
    travel.length = unseen.now() - start;
    travel.outcome = masked             ? TravelOutcome::masked
                     : stronger         ? TravelOutcome::outranked
                     : cue.interruption ? TravelOutcome::made
                                        : TravelOutcome::none;
    travel.rival = stronger.value_or(0);
  } else {
    make_journey(index, start);
  }
  // The wait for the feet is part of the journey.
  if (travel.length > Time()) travel.length += ready - state_.lag - cue.start;
}

void TravelPlanner::make_journey(std::size_t index, Time start) {
  const Cue& cue = cues_[index];
  Travel& travel = travels_[index];
  const bool takes_over = under_way(start);
  Journey journey = begin_journey(travel.gait, start);
  if (const std::vector<SeatChange> made = manoeuvre(cue, journey, travel.gait); !made.empty()) {
    std::vector<SeatChange>& changes = ground_.seat_changes;
    while (!changes.empty() && changes.back().start > start) changes.pop_back();
    changes.insert(changes.end(), made.begin(), made.end());
  }
  travel.length = journey.now() - start;
  travel.outcome = travel.length > Time() ? TravelOutcome::made : TravelOutcome::already_there;
  if (travel.outcome == TravelOutcome::already_there) return;
  if (takes_over) {
    travel.rival = *state_.owner;
    travel.interrupts = true;
    travels_[travel.rival].stepping.end = start;
    travels_[travel.rival].taken_over = true;
    if (cues_[travel.rival].priority == cue.priority && is_travel(cues_[travel.rival].action))
      travel.outcome = TravelOutcome::clashes;
  }
  commit(journey);
  travel.stepping = {start, journey.now()};
  travel.arrival = journey.place();
  state_.owner = index;
  state_.settled = travel.planned_end = journey.now();
}

void TravelPlanner::commit(const Journey& journey) {
  ground_.stretches.push_back(
      {journey.route().start, [route = journey.route()](Time time) { return route.at(time); }});
  for (const Side side : both_sides) {
    std::vector<Step>& steps = ground_.steps[side];
    while (!steps.empty() && steps.back().lift >= journey.route().start) steps.pop_back();
    steps.insert(steps.end(), journey.steps()[side].begin(), journey.steps()[side].end());
  }
}

}  // namespace troupe
