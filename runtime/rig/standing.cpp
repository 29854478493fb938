#include "runtime/rig/standing.h"

#include <fmt/core.h>

#include "runtime/base/curves.h"
#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

/// Wide enough for cartoons and robots, and for a rest pose in mid-stride.
struct StandingLimits {
  float head_lean = radians(35);  ///< From the line of the trunk, seen from the hips.
  float leg_lean = radians(35);   ///< Of both legs together.
  float thigh_lean = radians(75);
  float trunk_twist = radians(60);  ///< Between the line of the hips and that of the shoulders.
  float lowest_head = 0.85F;        ///< In lengths of the trunk, over the hips.
  float twin_ratio = 2;             ///< Of the lengths of a left bone and the right one.
  float limb_ratio = 4;             ///< Of the lengths of a limb's two bones.
};

constexpr StandingLimits standing_limits;

bool is_within_angle(const Vector3& a, const Vector3& b, float angle) {
  return a.normalized().dot(b.normalized()) > std::cos(angle);
}

bool is_within_ratio(float a, float b, float ratio) { return a < ratio * b && b < ratio * a; }

}  // namespace

Result<> check_standing(const Rig& rig, const BoneMap& bones) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
  const auto length = [&](Joint end) { return (at(end) - at(parent_of(end))).norm(); };
  const auto fault = [&](Joint joint, std::string_view relation, Joint other) {
    return Error{fmt::format("its bones do not make a standing person: {} {} {}",
                             describe_bone(rig, bones, joint), relation, describe_bone(rig, bones, other))};
  };
  const Vector3 hips = midpoint(bones, rig.rest, Joint::l_hip);
  const Vector3 trunk = midpoint(bones, rig.rest, Joint::l_shoulder) - hips;
  const Vector3 head = at(Joint::skullbase) - hips;
  if (!is_within_angle(head, trunk, standing_limits.head_lean) ||
      head.norm() < standing_limits.lowest_head * trunk.norm())
    return fault(Joint::skullbase, "is not above", Joint::l_shoulder);
  if (!is_within_angle(hips - midpoint(bones, rig.rest, Joint::l_ankle), trunk, standing_limits.leg_lean))
    return fault(Joint::l_ankle, "is not below", Joint::l_hip);
  if (!is_within_angle(at(Joint::l_shoulder) - at(Joint::r_shoulder), at(Joint::l_hip) - at(Joint::r_hip),
                       standing_limits.trunk_twist))
    return fault(Joint::l_shoulder, "is not on the side of", Joint::l_hip);
  for (const Side side : both_sides) {
    const Joint knee = on_side(side, Joint::l_knee);
    if (!is_within_angle(at(parent_of(knee)) - at(knee), trunk, standing_limits.thigh_lean))
      return fault(knee, "is not below", parent_of(knee));
    for (const Joint end : {on_side(side, Joint::l_wrist), on_side(side, Joint::l_ankle)}) {
      if (!is_within_ratio(length(end), length(parent_of(end)), standing_limits.limb_ratio))
        return fault(parent_of(end), "is far from the middle of the limb that ends at", end);
    }
  }
  for (const Joint end : {Joint::l_elbow, Joint::l_wrist, Joint::l_knee, Joint::l_ankle}) {
    const Joint twin = on_side(Side::right, end);
    if (!is_within_ratio(length(end), length(twin), standing_limits.twin_ratio))
      return fault(parent_of(end), "is of quite another length than", parent_of(twin));
  }
  return {};
}

bool has_toes_backward(const Rig& rig, const BoneMap& bones) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
  const Vector3 left = at(Joint::l_hip) - at(Joint::r_hip);
  const Vector3 up = at(Joint::skullbase) - midpoint(bones, rig.rest, Joint::l_ankle);
  const std::optional<NodeIndex> toes =
      bones[Joint::l_metatarsal] ? bones[Joint::l_metatarsal]->node : bones[Joint::l_ankle]->tip;
  return toes && left.cross(up).normalized().dot(
                     (rig.rest[*toes].position - at(Joint::l_ankle)).normalized()) < -0.7F;
}

BoneMap with_sides_exchanged(BoneMap bones) {
  for (const Joint joint : all_joints) {
    if (name_of(joint).starts_with("l_")) std::swap(bones[joint], bones[on_side(Side::right, joint)]);
  }
  return bones;
}

std::string describe_bone(const Rig& rig, const BoneMap& bones, Joint joint) {
  return fmt::format("{} ('{}')", humanoid_name_of(joint), excerpt(rig.nodes[bones[joint]->node].name));
}

}  // namespace troupe
