#include "runtime/body/skeleton.h"

namespace troupe {
namespace {

float limb_length(const Skeleton& skeleton, Joint end) {
  const Joint middle = parent_of(end);
  return (skeleton.centre[end] - skeleton.centre[middle]).norm() +
         (skeleton.centre[middle] - skeleton.centre[parent_of(middle)]).norm();
}

}  // namespace

float height_of(const Skeleton& skeleton) { return tip_of(skeleton, Joint::skullbase).y(); }

float leg_length(const Skeleton& skeleton) { return limb_length(skeleton, Joint::l_ankle); }

float arm_length(const Skeleton& skeleton) { return limb_length(skeleton, Joint::l_wrist); }

Eigen::Vector3f tip_of(const Skeleton& skeleton, Joint joint) {
  const Eigen::Vector3f& centre = skeleton.centre[joint];
  const Outline& outline = skeleton.outline;
  if (joint == Joint::skullbase) return outline.head_centre + Eigen::Vector3f(0, outline.head_radii.y(), 0);
  if (joint == Joint::l_metatarsal || joint == Joint::r_metatarsal)
    return {centre.x(), centre.y(), outline.toe};
  // The last bone of a digit is as long as the one before it.
  const bool ends_a_digit = joint > Joint::l_wrist && name_of(joint).ends_with('3');
  return ends_a_digit ? Eigen::Vector3f(2 * centre - skeleton.centre[parent_of(joint)]) : centre;
}

}  // namespace troupe
