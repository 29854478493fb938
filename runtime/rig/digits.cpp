#include "runtime/rig/digits.h"

#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/rig/bone_search.h"

namespace troupe {
namespace {

std::ptrdiff_t count_digits(const BoneMap& bones, Side side) {
  return std::ranges::count_if(left_digits,
                               [&](Joint digit) { return bones[on_side(side, digit)].has_value(); });
}

/// The most that a finger's bone turns from its rest within the hand, in radians.
float widest_finger_turn(const RigMotion& motion, const BoneMap& bones, Side side) {
  constexpr std::size_t samples = 200;
  const NodeIndex hand = bones[on_side(side, Joint::l_wrist)]->node;
  const NodeFrames& rest = motion.rig.rest;
  NodeFrames frames;
  float widest = 0;
  for (std::size_t frame = 0; frame < motion.frames; frame += 1 + motion.frames / samples) {
    motion.frame_at(frame, frames);
    for (Joint left = Joint::l_index1; left <= Joint::l_pinky3; left = next_joint(left)) {
      const std::optional<Bone>& bone = bones[on_side(side, left)];
      if (!bone) continue;
      widest =
          std::max(widest, (frames[hand].rotation.conjugate() * frames[bone->node].rotation)
                               .angularDistance(rest[hand].rotation.conjugate() * rest[bone->node].rotation));
    }
  }
  return widest;
}

}  // namespace

void drop_idle_digits(const RigMotion& motion, BoneMap& bones) {
  if (is_hanim(motion.rig, bones)) return;
  for (const Side side : both_sides) {
    if (count_digits(bones, side) >= 3 && widest_finger_turn(motion, bones, side) > radians(20)) continue;
    for (Joint left = Joint::l_thumb1; left <= Joint::l_pinky3; left = next_joint(left))
      bones[on_side(side, left)].reset();
  }
}

BodyMask driven_by(const BoneMap& bones) {
  BodyMask mask;
  for (const Bap bap : all_baps) {
    mask[index_of(bap)] = std::ranges::none_of(both_sides, [&](Side side) {
      return is_within(parent_of(info_of(bap).joint), on_side(side, Joint::l_wrist)) &&
             count_digits(bones, side) == 0;
    });
  }
  return mask;
}

void fill_in_fingers(const BoneMap& bones, BodyPose& pose) {
  constexpr float tip_share = 0.65F;
  for (const Side side : both_sides) {
    const auto flexion = [&](Joint left) -> float& { return pose[rotations_of(on_side(side, left))[0]]; };
    for (std::size_t digit = 1; digit < left_digits.size(); ++digit) {
      const Joint knuckle = left_digits[digit];
      for (std::size_t i = 0; i < 3; ++i) {
        const Joint joint = next_joint(knuckle, i);
        if (bones[on_side(side, joint)]) continue;
        if (bones[on_side(side, knuckle)]) {
          flexion(joint) = tip_share * flexion(parent_of(joint));
        } else if (digit > 1) {
          flexion(joint) = flexion(next_joint(left_digits[digit - 1], i));
        }
      }
    }
  }
}

}  // namespace troupe
