#pragma once

#include "runtime/body/kinematics.h"
#include "runtime/social/nonverbal/scores.h"

namespace troupe {

/// How far an attitude is toward each corner of its three scales, from 0 to 1. All are 0 at an ordinary
/// responsiveness.
struct Temper {
  float hostility = 0;  ///< Cold and roused.
  float dread = 0;      ///< Cold, roused and very tense.
  float dejection = 0;  ///< Cold and listless.
  float elation = 0;    ///< Warm and roused.
};

Temper temper_of(const social::Scores& scores);

/// How large and how quick movements are: 1 at an ordinary responsiveness.
float vigour_of(const social::Scores& scores);

/// What an attitude adds to the pose at rest. Relaxation is asymmetrical, and puts the weight on one leg:
/// `support` is 1 for the left, -1 for the right, and 0 to leave the weight where it is.
BodyPose posture_offsets(const social::Scores& scores, const Skeleton& skeleton, float support);

}  // namespace troupe
