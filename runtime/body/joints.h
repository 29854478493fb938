#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/base/enum_array.h"

namespace troupe {

/// The H-Anim joints, each after its parent.
enum class Joint : std::uint8_t {
  // clang-format off
  root, sacroiliac, l_hip, l_knee, l_ankle, l_subtalar, l_midtarsal, l_metatarsal, r_hip, r_knee, r_ankle,
  r_subtalar, r_midtarsal, r_metatarsal, vl5, vl4, vl3, vl2, vl1, vt12, vt11, vt10, vt9, vt8, vt7, vt6, vt5,
  vt4, vt3, vt2, vt1, vc7, vc6, vc5, vc4, vc3, vc2, vc1, skullbase, l_sternoclavicular, l_acromioclavicular,
  l_shoulder, l_elbow, l_wrist, l_thumb1, l_thumb2, l_thumb3, l_index0, l_index1, l_index2, l_index3,
  l_middle0, l_middle1, l_middle2, l_middle3, l_ring0, l_ring1, l_ring2, l_ring3, l_pinky0, l_pinky1,
  l_pinky2, l_pinky3, r_sternoclavicular, r_acromioclavicular, r_shoulder, r_elbow, r_wrist, r_thumb1,
  r_thumb2, r_thumb3, r_index0, r_index1, r_index2, r_index3, r_middle0, r_middle1, r_middle2, r_middle3,
  r_ring0, r_ring1, r_ring2, r_ring3, r_pinky0, r_pinky1, r_pinky2, r_pinky3, l_eyeball_joint,
  r_eyeball_joint, l_eyelid_joint, r_eyelid_joint, l_eyebrow_joint, r_eyebrow_joint, temporomandibular,
  // clang-format on
};

inline constexpr std::size_t joint_count = 94;
inline constexpr auto all_joints = all_values<Joint, joint_count>();

template <class T>
using PerJoint = EnumArray<Joint, T, joint_count>;

/// The figure's own left (+X) and right.
enum class Side : std::uint8_t { left, right };

inline constexpr auto both_sides = all_values<Side, 2>();
inline constexpr EnumNames<Side, 2> side_names = {{"left", "right"}};

template <class T>
using PerSide = EnumArray<Side, T, 2>;

constexpr Side opposite(Side side) { return side == Side::left ? Side::right : Side::left; }

/// The sign of X on that side.
constexpr float outward(Side side) { return side == Side::left ? 1.0F : -1.0F; }

/// As H-Anim spells it.
std::string_view name_of(Joint joint);

/// The root is its own parent.
Joint parent_of(Joint joint);

/// Whether `joint` is `ancestor` or hangs from it.
bool is_within(Joint joint, Joint ancestor);

/// The joint on `side` that matches one on the left. A joint of the midline matches itself.
Joint on_side(Side side, Joint left_joint);

}  // namespace troupe
