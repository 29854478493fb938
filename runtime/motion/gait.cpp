#include "runtime/motion/gait.h"

namespace troupe {
namespace {

constexpr float adult_leg = 0.84F;

constexpr EnumArray<WalkStyle, Gait, 4> adult_gaits = {{{
    {},
    {.speed = 0.88F,
     .step_seconds = 0.62F,
     .swing = 0.72F,
     .acceleration = 1.1F,
     .clearance = 0.012F,
     .roll = 0.7F,
     .crouch = 0.012F,
     .sway = 0.028F,
     .arm_swing = 8,
     .elbow = -4,
     .lean = 1,
     .slump = 17},
    {.speed = 1.6F,
     .step_seconds = 0.45F,
     .swing = 0.83F,
     .acceleration = 2.2F,
     .clearance = 0.024F,
     .crouch = 0.008F,
     .sway = 0.012F,
     .arm_swing = 33,
     .elbow = 28,
     .lean = 4,
     .slump = -2,
     .fist = 0.4F},
    {.speed = 2.8F,
     .step_seconds = 0.35F,
     .swing = 1.28F,
     .acceleration = 3,
     .clearance = 0.13F,
     .roll = 0.8F,
     .crouch = 0.04F,
     .sway = 0.008F,
     .arm_swing = 44,
     .elbow = 75,
     .lean = 9,
     .fist = 0.9F},
}}};

}  // namespace

Gait gait_for(const Skeleton& skeleton, WalkStyle style, double speed) {
  Gait gait = adult_gaits[style];
  // Legs swing like pendulums: a body's speed and step time both go with the root of its size.
  const float size = leg_length(skeleton) / adult_leg;
  const auto haste = static_cast<float>(speed);
  // Haste goes half into longer steps, as far as the legs allow, and the rest into quicker ones.
  const float longer = std::clamp(std::sqrt(haste), 0.6F, style == WalkStyle::brisk ? 1.05F : 1.2F);
  const float quicker = haste / longer;
  gait.speed *= std::sqrt(size) * haste;
  gait.step_seconds *= std::sqrt(size) / quicker;
  gait.acceleration *= haste * quicker;
  gait.clearance *= size;
  gait.crouch *= size;
  gait.sway *= size;
  return gait;
}

}  // namespace troupe
