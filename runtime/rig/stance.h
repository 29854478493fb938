#pragma once

#include "runtime/rig/rig.h"

namespace troupe {

/// How one pose of a rig differs from the neutral pose, whether its arms hang, slope or stand out.
struct RigStance {
  Rotation upright;          ///< Takes the rig's space to one with +Y up and the body facing +Z.
  PerJoint<Rotation> turns;  ///< In that space, of each joint's bone from the neutral pose.
  bool is_neutral = false;   ///< It is H-Anim's own, so nothing was estimated.
};

/// Whether the frames show someone standing with both sides alike. Some rigs fold up at rest.
bool looks_human(const BoneMap& bones, const NodeFrames& frames);

RigStance stance_of(const Rig& rig, const BoneMap& bones, const NodeFrames& frames);

/// The way that a joint's bone points in the neutral pose, for the joints of limbs and digits.
Vector3 neutral_direction(Joint joint);

/// The axis that is nearest to a direction, with its sign.
Vector3 nearest_axis(const Vector3& direction);

/// From hip to knee to ankle.
float leg_length(const BoneMap& bones, const NodeFrames& frames);

}  // namespace troupe
