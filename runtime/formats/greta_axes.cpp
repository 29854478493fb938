#include "runtime/formats/greta_axes.h"

#include <utility>

#include "runtime/body/rotation.h"

namespace troupe {
namespace {

bool is_thumb(Joint joint) { return is_within(joint, Joint::l_thumb1) || is_within(joint, Joint::r_thumb1); }

/// 0, 1 or 2 for X, Y or Z.
Eigen::Index greta_axis(Bap bap) {
  const std::span<const Bap> baps = rotations_of(info_of(bap).joint);
  if (is_thumb(info_of(bap).joint)) return std::ranges::find(baps, bap) - baps.begin();
  Eigen::Index axis = 0;
  axis_of(bap).cwiseAbs().maxCoeff(&axis);
  return axis;
}

/// Greta's thumbs close with positive values, like none of its other digits.
float greta_sign(Bap bap) {
  if (is_translation(bap)) return 1;
  return is_thumb(info_of(bap).joint) ? -1 : axis_of(bap)[greta_axis(bap)];
}

Rotation greta_rotation(Joint joint, const BodyPose& greta) {
  Vector3 angles = Vector3::Zero();
  for (const Bap bap : rotations_of(joint)) angles[greta_axis(bap)] = greta[bap];
  return turn_about(Vector3::UnitZ(), angles.z()) * turn_about(Vector3::UnitY(), angles.y()) *
         turn_about(Vector3::UnitX(), angles.x());
}

void set_greta_rotation(Joint joint, const Rotation& rotation, BodyPose& greta) {
  Vector3 near = Vector3::Zero();
  for (const Bap bap : rotations_of(joint)) near[greta_axis(bap)] = is_thumb(joint) ? 0 : greta[bap];
  const Vector3 angles =
      angles_about({Vector3::UnitZ(), Vector3::UnitY(), Vector3::UnitX()}, rotation, near.reverse());
  for (const Bap bap : rotations_of(joint)) greta[bap] = angles[2 - greta_axis(bap)];
}

/// Elbows and knees twist after they bend in the standard, and before in Greta. Their twist therefore moves
/// to the next joint along the same bone.
constexpr std::array<Joint, 4> hinges = {Joint::l_elbow, Joint::r_elbow, Joint::l_knee, Joint::r_knee};

Bap twisting_of(Joint hinge) { return rotations_of(hinge)[1]; }

/// The joints in which a change of axes or order can move every angle.
BodyMask recomposed(const BodyMask& driven) {
  BodyMask mask;
  for (const Joint joint : all_joints) {
    const std::span<const Bap> baps = rotations_of(joint);
    const auto count = std::ranges::count_if(baps, [&](Bap bap) { return driven[index_of(bap)]; });
    if (count < (is_thumb(joint) ? 1 : 2)) continue;
    for (const Bap bap : baps) mask.set(index_of(bap));
  }
  return mask;
}

}  // namespace

BodyPose from_greta_signs(const BodyPose& greta) {
  static const BodyPose signs = [] {
    BodyPose table;
    for (const Bap bap : all_baps) table[bap] = greta_sign(bap);
    return table;
  }();
  BodyPose standard;
  for (const Bap bap : all_baps) standard[bap] = greta[bap] * signs[bap];
  return standard;
}

BodyPose from_greta_axes(const BodyPose& greta) {
  BodyPose standard = from_greta_signs(greta);
  for (const Joint joint : all_joints) {
    if (rotations_of(joint).size() != 3) continue;
    const Rotation rotation = greta_rotation(joint, greta);
    for (const Bap bap : rotations_of(joint)) standard[bap] *= is_thumb(joint) ? 0.0F : 1.0F;
    if (!rotation.vec().isZero(0)) set_rotation(joint, rotation, standard);
  }
  for (const Joint hinge : hinges) {
    // Twisting is the last rotation of a shoulder and of a hip.
    standard[rotations_of(parent_of(hinge))[2]] += std::exchange(standard[twisting_of(hinge)], 0.0F);
  }
  return standard;
}

BodyPose to_greta_axes(const BodyPose& standard) {
  BodyPose moved = standard;
  for (const Joint hinge : hinges) {
    // Twisting is the first rotation of a wrist and of an ankle.
    moved[rotations_of(all_joints[index_of(hinge) + 1])[0]] += std::exchange(moved[twisting_of(hinge)], 0.0F);
  }
  BodyPose greta = from_greta_signs(moved);
  for (const Joint joint : all_joints) {
    if (rotations_of(joint).size() == 3) set_greta_rotation(joint, rotation_of(joint, moved), greta);
  }
  return greta;
}

BodyMask from_greta_axes(const BodyMask& greta) {
  BodyMask standard = greta;
  for (const Joint hinge : hinges) {
    if (greta[index_of(twisting_of(hinge))]) standard.set(index_of(rotations_of(parent_of(hinge))[2]));
  }
  return standard | recomposed(greta);
}

BodyMask to_greta_axes(const BodyMask& standard) {
  BodyMask greta = standard;
  for (const Joint hinge : hinges) {
    if (standard[index_of(twisting_of(hinge))])
      greta.set(index_of(rotations_of(all_joints[index_of(hinge) + 1])[0]));
  }
  return greta | recomposed(greta);
}

Bap from_old_greta_number(std::size_t place) {
  const std::size_t number = place + 1;
  if (number >= 98) return all_baps[place - 47];
  return all_baps[place + (number >= 78   ? 83
                           : number >= 68 ? 81
                           : number >= 58 ? 79
                           : number >= 48 ? 77
                                          : 0)];
}

}  // namespace troupe
