#include "runtime/body/reach.h"

#include "runtime/body/joint_limits.h"

namespace troupe {

float reach(const Skeleton& skeleton, const JointFrame& base, const Reach& limb, BodyPose& pose) {
  const Joint middle = parent_of(limb.end);
  const Joint top = parent_of(middle);
  const Bap flexion = rotations_of(middle)[0];
  const Bap twisting = rotations_of(middle)[1];
  const Vector3 hinge = axis_of(flexion);
  const float bend_sign = limits_of(flexion).highest > 0 ? 1.0F : -1.0F;
  const Vector3 upper = skeleton.centre[middle] - skeleton.centre[top];
  const Vector3 lower =
      turn_about(axis_of(twisting), pose[twisting]) * (skeleton.centre[limb.end] - skeleton.centre[middle]);
  const Vector3 wanted = limb.goal - carried_by(skeleton, parent_of(top), base, skeleton.centre[top]);

  // The law of cosines, for bones that need not be in line or square to the hinge: a·cos θ + b·sin θ = c.
  const float along_hinge = upper.dot(hinge) * lower.dot(hinge);
  const float a = upper.dot(lower) - along_hinge;
  const float b = upper.dot(hinge.cross(lower));
  const float c = (wanted.squaredNorm() - upper.squaredNorm() - lower.squaredNorm()) / 2 - along_hinge;
  const float bend = std::acos(std::clamp(c / std::hypot(a, b), -1.0F, 1.0F));
  pose[flexion] = within_limits(flexion, std::atan2(b, a) + bend_sign * bend);

  const Vector3 span = upper + turn_about(hinge, pose[flexion]) * lower;
  const Rotation turn = turn_between(span, bend_sign * span.cross(hinge), wanted, limb.bend_toward);
  set_rotation(top, base.rotation.conjugate() * turn, pose);
  return std::abs(wanted.norm() - span.norm());
}

}  // namespace troupe
