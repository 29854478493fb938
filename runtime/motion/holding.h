#pragma once

#include "runtime/motion/layer.h"
#include "runtime/motion/prop_tracks.h"
#include "runtime/motion/reaching.h"

namespace troupe {

/// What the layers of one actor's work with props are made from.
struct PropSetting {
  const Program& program;
  std::span<const PropTrack> tracks;
  std::vector<Holding> holdings;  ///< The actor's own.
  const Skeleton& skeleton;
  const GroundTrack& ground;

  const Prop* prop(std::string_view id) const { return prop_named(program.scenery.get(), id); }

  /// Null where the actor does not hold it then.
  const Holding* holding(const Prop& held, Time time) const;
};

/// Tells each of the cast what it carries.
void note_carried(const Program& program, std::span<const PropTrack> tracks, std::span<Presence> cast);

struct Carrier {
  Id<Actor> actor;
  Side hand = Side::left;
  Vector3 point;  ///< Of the prop's middle in the world, with the arm at rest.
};

/// Who carries the prop that a target names at a time, if anyone.
std::optional<Carrier> carrier_of(const Target& target, std::span<const Presence> cast, Time time);

/// How far a hand that holds something level has its palm turned up, in radians.
float supination_for(GripStyle style);

/// The middle of the part that a hand holds, and the prop's turn with its front taken to be away from the
/// holder.
JointFrame held_in(const JointFrame& hand, const Grip& grip, Side side);

/// The other way round, for a prop that does not hang.
HandGoal hand_holding(const JointFrame& held, const Grip& grip, Side side);

/// The fingers of a hand that holds something.
HandShape grip_shape(const Skeleton& skeleton, const Grip& grip);

/// Carries the actor's props. Gestures may move the arm, but do not open the hand.
void add_holding(const PropSetting& setting, Layers& layers);

}  // namespace troupe
