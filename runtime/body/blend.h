#pragma once

#include "runtime/body/rotation.h"

namespace troupe {

/// Moves the parameters of `mask` toward `to`, each by its own share from 0 to 1; a share of 1 copies
/// exactly. A ball joint whose three shares agree turns along the shortest arc, and takes the angles
/// nearest to those of the heavier pose. All else, the root included, blends parameter by parameter.
void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, const BodyPose& shares);

/// The same, with one share for all.
void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, float share);

/// Blends one pose after another into a pose. Its ball joints stay quaternions until `finish`, which saves
/// taking them apart each time.
class Mixture {
 public:
  explicit Mixture(BodyPose& pose) : pose_(pose) {}

  /// As `blend`.
  void add(const BodyPose& to, const BodyMask& mask, const BodyPose& shares);
  void finish();

 private:
  void settle(Joint joint);

  BodyPose& pose_;
  PerJoint<Rotation> turns_;
  std::bitset<joint_count> is_turned_;  ///< Where set, the pose has only the heavier source's angles.
};

/// Calls `visit` with each parameter of `mask`, in number order.
template <class Visit>
void for_each_in(const BodyMask& mask, Visit visit) {
  for (std::size_t i = mask._Find_first(); i < bap_count; i = mask._Find_next(i)) visit(static_cast<Bap>(i));
}

}  // namespace troupe
