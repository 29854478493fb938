#include "runtime/body/blend.h"

#include "runtime/base/curves.h"
#include "runtime/body/rotation.h"

namespace troupe {
namespace {

/// Where one angle alone differs, by under half a turn, blending it is already the shortest arc.
bool needs_an_arc(std::span<const Bap> baps, const BodyPose& from, const BodyPose& to) {
  int differing = 0;
  for (const Bap bap : baps) {
    if (from[bap] != to[bap]) differing += std::abs(to[bap] - from[bap]) > pi ? 2 : 1;
  }
  return differing > 1;
}

}  // namespace

void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, const BodyPose& shares) {
  BodyMask turned;
  for_each_in(mask, [&](Bap bap) {
    const float share = shares[bap];
    if (share <= 0 || turned[index_of(bap)] || pose[bap] == to[bap]) return;
    if (share >= 1) {
      pose[bap] = to[bap];
      return;
    }
    const Joint joint = info_of(bap).joint;
    const std::span<const Bap> baps = rotations_of(joint);
    const bool whole_ball =
        joint != Joint::root && baps.size() == 3 &&
        std::ranges::all_of(baps, [&](Bap other) { return mask[index_of(other)] && shares[other] == share; });
    if (whole_ball && needs_an_arc(baps, pose, to)) {
      const Rotation between = rotation_of(joint, pose).slerp(share, rotation_of(joint, to));
      for (const Bap other : baps) {
        if (share > 0.5F) pose[other] = to[other];
        turned.set(index_of(other));
      }
      set_rotation(joint, between, pose);
    } else {
      pose[bap] += (to[bap] - pose[bap]) * share;
    }
  });
}

void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, float share) {
  BodyPose shares;
  shares.fill(share);
  blend(pose, to, mask, shares);
}

}  // namespace troupe
