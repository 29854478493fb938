#pragma once

#include "runtime/body/skeleton.h"
#include "runtime/program/action.h"

namespace troupe {

/// A way of walking. The defaults are an adult's normal walk; lengths are metres, angles degrees.
struct Gait {
  float speed = 1.15F;
  float step_seconds = 0.54F;
  float swing = 0.8F;         ///< A foot's time in the air, in steps. Above 1, both leave the floor.
  float acceleration = 1.5F;  ///< Metres per second, per second.
  float clearance = 0.02F;    ///< How far a swinging foot rises.
  float roll = 1;             ///< Scales the roll from heel to toe.
  float crouch = 0.004F;
  float sway = 0.018F;
  float arm_swing = 22;  ///< At the shoulder, with the feet one leg's length apart.
  float elbow = 6;
  float lean = 2;   ///< Of the whole trunk.
  float slump = 0;  ///< Of the spine and the head.
  float fist = 0;   ///< How far the hands close, from 0 to 1.
};

/// The gait of one body in one style, `speed` times as fast as is usual for it.
Gait gait_for(const Skeleton& skeleton, WalkStyle style, double speed);

}  // namespace troupe
