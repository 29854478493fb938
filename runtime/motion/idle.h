#pragma once

#include "runtime/base/random.h"
#include "runtime/motion/layer.h"

namespace troupe {

/// Standing at ease: arms clear of the hips, elbows and fingers a little bent.
BodyPose relaxed_pose(const Skeleton& skeleton);

/// What a person does when doing nothing: breathing, shifting weight, blinking, glancing. All are
/// functions of the seed, the actor and the time.
class IdleLife {
 public:
  /// `liveliness` runs from a still, relaxed stance (0) to lively (1).
  IdleLife(const Skeleton& skeleton, std::uint64_t seed, std::string_view actor, float liveliness);

  BodyPose body_at(Time time) const;

  /// Which leg has the weight: 1 is the left and -1 the right, at the default liveliness.
  float weight_at(Time time) const;

  /// Adds to a pose what moves the weight so far to the left.
  void shift_weight(float weight, BodyPose& pose) const;

  /// The small movements of the eyes and brows.
  FacePose face_at(Time time) const;

  /// How far a blink has closed the lids, from 0 to 1.
  float blink_at(Time time) const;

 private:
  BodyPose relaxed_;
  float size_;
  float amount_;  ///< 1 at the default liveliness.
  RandomStream breath_;
  RandomStream weight_;
  RandomStream sway_;
  RandomStream head_;
  RandomStream blinks_;
  RandomStream glances_;
};

}  // namespace troupe
