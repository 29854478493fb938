#include "runtime/body/blend.h"

#include "runtime/base/curves.h"
#include "runtime/body/joint_limits.h"

namespace troupe {
namespace {

bool is_shoulder(Joint joint) { return joint == Joint::l_shoulder || joint == Joint::r_shoulder; }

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
  if (is_shoulder(joint)) {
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

void Mixture::settle(Joint joint) {
  set_rotation(joint, turns_[joint], pose_);
  is_turned_[index_of(joint)] = false;
}

void Mixture::add(const BodyPose& to, const BodyMask& mask, const BodyPose& shares) {
  BodyMask done;
  const bool has_turns = is_turned_.any();
  for_each_in(mask, [&](Bap bap) {
    const float share = shares[bap];
    if (share <= 0 || done[index_of(bap)]) return;
    if (!has_turns && (share >= 1 || pose_[bap] == to[bap])) {
      pose_[bap] = to[bap];
      return;
    }
    const Joint joint = info_of(bap).joint;
    const std::span<const Bap> baps = rotations_of(joint);
    const bool whole_ball =
        share < 1 && joint != Joint::root && baps.size() == 3 &&
        std::ranges::all_of(baps, [&](Bap other) { return mask[index_of(other)] && shares[other] == share; });
    auto is_turned = is_turned_[index_of(joint)];
    if (is_turned && (!whole_ball || is_shoulder(joint))) settle(joint);
    if (!is_turned && !(whole_ball && needs_an_arc(baps, pose_, to))) {
      pose_[bap] = share >= 1 ? to[bap] : pose_[bap] + (to[bap] - pose_[bap]) * share;
      return;
    }
    turns_[joint] =
        is_turned ? turns_[joint].slerp(share, rotation_of(joint, to)) : arc_between(joint, pose_, to, share);
    is_turned = true;
    for (const Bap other : baps) {
      if (share > 0.5F) pose_[other] = to[other];
      done[index_of(other)] = true;
    }
  });
}

void Mixture::finish() {
  for (std::size_t i = is_turned_._Find_first(); i < joint_count; i = is_turned_._Find_next(i))
    settle(static_cast<Joint>(i));
}

void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, const BodyPose& shares) {
  Mixture mixture(pose);
  mixture.add(to, mask, shares);
  mixture.finish();
}

void blend(BodyPose& pose, const BodyPose& to, const BodyMask& mask, float share) {
  BodyPose shares;
  shares.fill(share);
  blend(pose, to, mask, shares);
}

}  // namespace troupe
