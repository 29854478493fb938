#include "runtime/motion/carrying.h"

#include "runtime/motion/holding.h"
#include "runtime/motion/stowing.h"

namespace troupe {
namespace {

/// Works out one prop's pose from its track.
class PropPoser {
 public:
  PropPoser(const Performance& performance, const Prop& prop, bool may_ride)
      : performance_(performance), prop_(prop), track_(performance.track(prop)), may_ride_(may_ride) {}

  PropPose at(Time time) const {
    const PropChange& change = change_at(track_, time);
    PropPose pose = change.state.holder ? PropPose{base_of(held_at(change, time))} : at_rest(change, time);
    if (change.state.holder)
      pose.is_seen = performance_.ground(change.state.holder->index).is_present_at(time);
    if (!prop_.hinge) return pose;
    pose.swing = openness_at(change, time) * prop_.hinge->angle;
    for (const PropSwing& swing : performance_.swings(prop_)) {
      const float angle = swing.angle * swing.fade.weight_at(time);
      if (std::abs(angle) > std::abs(pose.swing)) pose.swing = angle;
    }
    return pose;
  }

 private:
  JointFrame base_of(const JointFrame& gripped) const {
    return {point_in(gripped, -prop_.grip->middle), gripped.rotation};
  }
  JointFrame gripped_part(const JointFrame& base) const {
    return {point_in(base, prop_.grip->middle), base.rotation};
  }

  float openness_at(const PropChange& change, Time time) const {
    const float now = change.state.is_open ? 1 : 0;
    if (&change == track_.data()) return now;
    const float before = (&change)[-1].state.is_open ? 1 : 0;
    return std::lerp(before, now, ease(progress(time, change.settling.start, change.settling.end)));
  }

  /// A chair goes with its sitter, and stays out afterwards. One that nobody pulls out slides out in time.
  float pulled_at(float pulled, Time time) const {
    constexpr Time sliding_from = std::chrono::milliseconds(4000);
    constexpr Time slid_by = std::chrono::milliseconds(3200);
    for (const auto& [actor, sitting] : performance_.sittings(prop_)) {
      if (time >= sitting.start && time < sitting.end)
        return performance_.ground(actor.index).seating_at(time).tuck_left / prop_.pull;
      pulled =
          std::max(pulled, time >= sitting.start
                               ? 1
                               : ease(progress(time, sitting.start - sliding_from, sitting.start - slid_by)));
    }
    return pulled;
  }

  /// A thing drops into a container once it is let go, and comes up to meet the hand that takes it out.
  float sunk_at(const PropChange& change, Time time) const {
    constexpr Time falling = std::chrono::milliseconds(300);
    const float in = change.cause ? progress(time, change.time, change.time + falling) : 1;
    const Time taken = &change != &track_.back() ? (&change)[1].time : Time::max();
    return std::min(in * in, taken - falling > time ? 1 : 1 - ease(progress(time, taken - falling, taken)));
  }

  PropPose at_rest(const PropChange& change, Time time) const {
    const PropState& state = change.state;
    if (const std::optional<Id<Actor>> owner = pocket_owner(state, performance_.program())) {
      const GroundTrack& ground = performance_.ground(owner->index);
      return {.frame = {pocket_at(performance_.skeleton(owner->index), ground.seating_at(time),
                                  ground.place_at(time), Side::right),
                        Rotation::Identity()},
              .is_seen = false};
    }
    const Prop* tray = may_ride_ ? prop_named(performance_.program().scenery.get(), state.rides_on) : nullptr;
    if (tray == nullptr || !tray->tray_height) {
      const float openness = openness_at(change, time);
      return resting_pose(prop_, state.position, state.heading,
                          prop_.pull > 0 ? pulled_at(openness, time) : openness);
    }
    PropPose pose = PropPoser(performance_, *tray, false).at(time);
    const float sunk = is_container(*tray) && !has_shelf(*tray) ? sunk_at(change, time) : 0;
    const float height = std::lerp(handover_height(prop_, *tray), *tray->tray_height, sunk);
    pose.frame = {has_shelf(*tray) ? state.position : point_in(pose.frame, {0, height, 0}),
                  pose.frame.rotation * turn_about(Vector3::UnitY(), state.heading)};
    pose.is_seen = pose.is_seen && sunk < 1;
    return pose;
  }

  /// The part that is gripped, and the palm that grips it.
  struct Held {
    JointFrame frame;
    Vector3 palm;
  };

  Held in_grip(const PropState& state, Time time) const {
    const std::size_t actor = state.holder->index;
    const JointFrame hand =
        hand_frame(performance_.skeleton(actor), performance_.pose_at(actor, time).body, *state.hand);
    Held held{held_in(hand, *prop_.grip, *state.hand), hand.position};
    if (!state.is_reversed) held.frame.rotation *= turn_about(Vector3::UnitY(), pi);
    return held;
  }

  /// A hand does not meet a thing just as it will carry it. What differs at the moment of contact is eased
  /// away: the thing's turn in the hand, and the spot of it that the palm is on. So it never jumps, nor
  /// leaves the palm.
  Held eased(const Held& held, const PropState& state, Time contact, const JointFrame& then,
             float share) const {
    const Held exact = in_grip(state, contact);
    const Rotation turn = held.frame.rotation *
                          Rotation::Identity().slerp(share, exact.frame.rotation.conjugate() * then.rotation);
    const Vector3 now = held.frame.rotation.conjugate() * (held.palm - held.frame.position);
    const Vector3 met = then.rotation.conjugate() * (exact.palm - then.position);
    return {{held.palm - turn * (now + share * (met - now)), turn}, held.palm};
  }

  JointFrame held_at(const PropChange& change, Time time) const {
    const auto frame_after = [&](const PropChange& other, Time when) {
      return other.state.holder ? in_grip(other.state, when).frame : gripped_part(at_rest(other, when).frame);
    };
    Held held = in_grip(change.state, time);
    const PropChange* before = &change != track_.data() ? &change - 1 : nullptr;
    // What goes into a pocket or comes out of one is hidden by the hand, and so need not turn.
    const auto is_pocketed = [&](const PropChange& other) {
      return pocket_owner(other.state, performance_.program()).has_value();
    };
    if (before != nullptr && before->state.holder != change.state.holder && !is_pocketed(*before) &&
        time < change.settling.end) {
      held = eased(held, change.state, change.time, frame_after(*before, change.time),
                   1 - ease(progress(time, change.settling.start, change.settling.end)));
    }
    const PropChange* next = &change != &track_.back() ? &change + 1 : nullptr;
    if (next != nullptr && !next->state.holder && time > next->settling.start && !is_pocketed(*next)) {
      held = eased(held, change.state, next->time, frame_after(*next, next->time),
                   ease(progress(time, next->settling.start, next->settling.end)));
    }
    return held.frame;
  }

  const Performance& performance_;
  const Prop& prop_;
  const PropTrack& track_;
  bool may_ride_;  ///< A tray never rides on another.
};

}  // namespace

PropPose prop_pose(const Performance& performance, const Prop& prop, Time time) {
  return PropPoser(performance, prop, true).at(time);
}

bool ever_moves(const Performance& performance, const Prop& prop) {
  return prop.holder || !prop.rides_on.empty() || performance.track(prop).size() > 1 ||
         !performance.swings(prop).empty() || !performance.sittings(prop).empty();
}

}  // namespace troupe
