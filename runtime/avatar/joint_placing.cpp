#include "runtime/avatar/joint_placing.h"

#include "runtime/figure/appearance.h"

namespace troupe {
namespace {

class Placing {
 public:
  Placing(const BoneMap& bones, const NodeFrames& rest, const RigStance& stance)
      : bones_(bones), rest_(rest), stance_(stance), usual_(skeleton_of(*appearance_from({}))) {}

  PerJoint<Vector3> place() {
    place_trunk();
    for (const Side side : both_sides) {
      place_limb(on_side(side, Joint::l_hip));
      follow_usual(on_side(side, Joint::l_ankle), leg_length(bones_, rest_) / leg_length(usual_));
      place_collar(side);
      place_limb(on_side(side, Joint::l_shoulder));
      place_hand(side);
    }
    follow_usual(Joint::skullbase, 1);
    return centres_;
  }

 private:
  Vector3 at(Joint joint) const { return bones_[joint]->position_in(rest_); }

  std::optional<Vector3> first_of(Joint first, Joint last) const {
    for (Joint joint = first; joint <= last; joint = next_joint(joint)) {
      if (bones_[joint]) return at(joint);
    }
    return std::nullopt;
  }

  /// Leaves `last` itself out.
  void lay(Joint first, Joint last, const Vector3& from, const Vector3& to) {
    const std::size_t steps = index_of(last) - index_of(first);
    for (std::size_t i = 0; i < steps; ++i) {
      const Joint joint = next_joint(first, i);
      const bool is_own = stance_.is_neutral && bones_[joint];
      centres_[joint] =
          is_own ? at(joint)
                 : Vector3(from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps)));
    }
  }

  void place_trunk() {
    const Vector3 hips = midpoint(bones_, rest_, Joint::l_hip);
    const Vector3 shoulders = midpoint(bones_, rest_, Joint::l_shoulder);
    const Vector3 skull = centres_[Joint::skullbase] = at(Joint::skullbase);
    centres_[Joint::root] = stance_.is_neutral ? at(Joint::root) : Vector3(hips + 0.04F * (shoulders - hips));
    centres_[Joint::sacroiliac] = centres_[Joint::root];
    Vector3 loins = first_of(Joint::vl5, Joint::vt1).value_or(hips);
    if (loins.y() < std::lerp(hips.y(), shoulders.y(), 0.1F) ||
        loins.y() > std::lerp(hips.y(), shoulders.y(), 0.4F))
      loins = hips + 0.2F * (shoulders - hips);
    Vector3 nape = first_of(Joint::vc7, Joint::vc1).value_or(hips);
    if (nape.y() < shoulders.y()) nape = shoulders + 0.3F * (skull - shoulders);
    lay(Joint::vl5, Joint::vt1, loins, nape);
    lay(Joint::vt1, Joint::skullbase, nape, skull);
  }

  void place_collar(Side side) {
    const Joint inner = on_side(side, Joint::l_sternoclavicular);
    const Vector3 shoulder = at(on_side(side, Joint::l_shoulder));
    const Vector3 middle = midpoint(bones_, rest_, Joint::l_shoulder);
    centres_[inner] = bones_[inner] ? at(inner) : Vector3(middle + 0.25F * (shoulder - middle));
    const Joint outer = next_joint(inner);
    centres_[outer] =
        bones_[outer] ? at(outer) : Vector3(centres_[inner] + 0.3F * (shoulder - centres_[inner]));
  }

  /// From a mapped joint above it that is already placed, and that turns as all between them do.
  void place_below(Joint above, Joint joint) {
    centres_[joint] = centres_[above] + stance_.turns[above].conjugate() * (at(joint) - at(above));
  }

  void place_limb(Joint top) {
    centres_[top] = at(top);
    place_below(top, next_joint(top));
    place_below(next_joint(top), next_joint(top, 2));
  }

  /// Places all that hangs from `top`: as the rig has it, or else as the built-in figure does at that size.
  void follow_usual(Joint top, float size) {
    for (const Joint joint : all_joints) {
      if (joint == top || !is_within(joint, top)) continue;
      Joint above = parent_of(joint);
      if (!bones_[joint]) {
        centres_[joint] = centres_[above] + size * (usual_.centre[joint] - usual_.centre[above]);
        continue;
      }
      while (!bones_[above]) above = parent_of(above);
      place_below(above, joint);
    }
  }

  void place_hand(Side side) {
    const Joint wrist = on_side(side, Joint::l_wrist);
    const Joint knuckle = on_side(side, Joint::l_index1);
    const Joint measured = bones_[knuckle] ? knuckle : parent_of(wrist);
    follow_usual(wrist,
                 (at(measured) - at(wrist)).norm() / (usual_.centre[measured] - usual_.centre[wrist]).norm());
    for (const Joint left : std::span(left_digits).subspan(1)) {
      const Joint finger = on_side(side, left);
      if (!bones_[parent_of(finger)])
        centres_[parent_of(finger)] = centres_[wrist] + 0.76F * (centres_[finger] - centres_[wrist]);
    }
  }

  const BoneMap& bones_;
  const NodeFrames& rest_;
  const RigStance& stance_;
  Skeleton usual_;
  PerJoint<Vector3> centres_;
};

}  // namespace

PerJoint<Vector3> neutral_centres(const BoneMap& bones, const NodeFrames& rest, const RigStance& stance) {
  return Placing(bones, rest, stance).place();
}

BoneFrames rest_frames(const Skeleton& skeleton, const RigStance& stance, const Vector3& root) {
  JointFrames frames;
  for (const Joint joint : all_joints) {
    const Joint parent = parent_of(joint);
    frames[joint] = {
        joint == Joint::root ? root : carried_by(skeleton, parent, frames[parent], skeleton.centre[joint]),
        stance.turns[joint]};
  }
  return bone_frames(frames);
}

}  // namespace troupe
