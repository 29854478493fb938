#include "runtime/body/blend.h"

#include "runtime/base/curves.h"
#include "runtime/body/joint_limits.h"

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

/// From behind the back to out in front, a shoulder's shortest arc passes where no arm can go, and flips
/// as the poses move. Between two poses that it can hold, it keeps within its range.
Rotation arc_between(Joint joint, const BodyPose& from, const BodyPose& to, float share) {
  const Rotation start = rotation_of(joint, from);
  const Rotation end = rotation_of(joint, to);
  if (joint == Joint::l_shoulder || joint == Joint::r_shoulder) {
    const Side side = joint == Joint::l_shoulder ? Side::left : Side::right;
    const Rotation middle = shoulder_middle(side);
    constexpr float slack = radians(15);
    if (start.dot(middle) * end.dot(middle) * start.dot(end) < 0 && shoulder_excess(side, from) < slack &&
        shoulder_excess(side, to) < slack) {
      const Eigen::AngleAxisf shortest(start.conjugate() * end);
      return start * turn_about(shortest.axis(), share * (shortest.angle() - 2 * pi));
    }
  }
  return start.slerp(share, end);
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
      const Rotation between = arc_between(joint, pose, to, share);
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
