#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/motion/layer.h"
#include "runtime/program/program.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// A prop is in this hand until the next holding has taken it.
struct Holding {
  Id<Actor> actor;
  Side hand = Side::left;
  Interval taking;  ///< While the hand before has it too. Empty for the first holder.
};

/// Who has a prop, in order; nobody, for one that rests. A touch by someone who does not hold the prop in
/// that hand passes nothing.
std::vector<Holding> holdings_of(const Program& program, const Prop& prop);

/// Tells each of the cast what it carries.
void note_carried(const Program& program, std::span<Presence> cast);

struct Carrier {
  Id<Actor> actor;
  Side hand = Side::left;
  Vector3 point;  ///< Of the prop's middle in the world, with the arm at rest.
};

/// Who carries the prop that a target names at a time, if anyone.
std::optional<Carrier> carrier_of(const Target& target, std::span<const Presence> cast, Time time);

/// Null where the scene has no such prop.
const Prop* prop_named(const Program& program, std::string_view id);

/// Across the prop's thinner side, by which it is held; in metres.
float grip_width(const Prop& prop);

/// The fingers of a hand that holds something so wide.
HandShape grip_shape(const Skeleton& skeleton, float width);

/// Carries the actor's props before it. Gestures may move the arm, but do not open the hand.
void add_holding(const Actor& actor, const Program& program, const Skeleton& skeleton, Layers& layers);

}  // namespace troupe
