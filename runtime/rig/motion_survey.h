#pragma once

#include "runtime/rig/rig_motion.h"

namespace troupe {

/// What must be known of a whole clip before any frame of it is retargeted.
struct MotionSurvey {
  std::size_t reference_frames = 0;  ///< At the start, which show the rig and are no part of the motion.
  bool is_hanim = false;             ///< The rig is H-Anim's own.
  Rotation to_world;                 ///< Takes the file's space to one with +Y up.
  PerJoint<Rotation> corrections;    ///< A node's rotation, times this, is its joint's turn from neutral.
  float standing_height = 0;         ///< Of the hips in world space, on straight legs.
  float ankle_height = 0;            ///< In world space, of a foot that stands flat.
  float leg_length = 0;
};

MotionSurvey survey(const RigMotion& motion, const BoneMap& bones);

}  // namespace troupe
