#pragma once

#include <Eigen/Core>

#include "runtime/body/joints.h"

namespace troupe {

/// A level cut through the clothed trunk, taken to be an ellipse.
struct TrunkSlice {
  float height = 0;
  float half_width = 0;
  float front = 0;  ///< Z of the surface on the midline.
  float back = 0;
};

enum class TrunkLevel : std::uint8_t { hips, waist, chest, shoulders };

/// The room that the flesh takes: what hands are placed against and kept out of.
struct Outline {
  EnumArray<TrunkLevel, TrunkSlice, 4> trunk;
  Eigen::Vector3f head_centre;  ///< The head is an ellipsoid from chin to crown, without nose or hair.
  Eigen::Vector3f head_radii;
  Eigen::Vector3f mouth;
  float heel = 0;  ///< Z of the rear end of the sole.
  float toe = 0;   ///< Z of its front end.
};

/// One body's proportions in the neutral pose: metres, +Y up, facing +Z, the origin on the floor.
struct Skeleton {
  PerJoint<Eigen::Vector3f> centre;
  Outline outline;
};

/// H-Anim's example figure, 1.75 m tall.
Skeleton hanim_skeleton();

float height_of(const Skeleton& skeleton);

/// From hip to ankle.
float leg_length(const Skeleton& skeleton);

/// From shoulder to wrist.
float arm_length(const Skeleton& skeleton);

/// Where the body ends beyond a joint: a fingertip, the toes, or the crown for the skull. For any other
/// joint, its own centre.
Eigen::Vector3f tip_of(const Skeleton& skeleton, Joint joint);

}  // namespace troupe
