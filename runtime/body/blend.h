#pragma once

#include "runtime/body/pose.h"

namespace troupe {

/// Moves the parameters of `mask` toward `to`, each by its own share from 0 to 1; a share of 1 copies
/// exactly. A ball joint whose three shares agree turns along the shortest arc, and takes the angles
/// nearest to those of the heavier pose. All else, the root included, blends parameter by parameter.
void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, const BodyPose& shares);

/// The same, with one share for all.
void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, float share);

/// Calls `visit` with each parameter of `mask`, in number order.
template <class Visit>
void for_each_in(const BodyMask& mask, Visit visit) {
  for (const Bap bap : all_baps) {
    if (mask[index_of(bap)]) visit(bap);
  }
}

}  // namespace troupe
