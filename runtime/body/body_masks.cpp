#include "runtime/body/body_masks.h"

namespace troupe {
namespace {

BodyMask on_both_sides(Joint left_joint) {
  return mask_from(left_joint) | mask_from(on_side(Side::right, left_joint));
}

const std::vector<std::pair<std::string, BodyMask>>& named_masks() {
  static const std::vector<std::pair<std::string, BodyMask>> masks = {
      {"all", mask_from(Joint::root)},
      {"upper_body", mask_from(Joint::vl5)},
      {"lower_body", ~mask_from(Joint::vl5)},
      {"head", head_mask()},
      {"spine", spine_mask()},
      {"arms", arms_mask()},
      {"left_arm", arm_mask(Side::left)},
      {"right_arm", arm_mask(Side::right)},
      {"hands", on_both_sides(Joint::l_wrist)},
      {"left_hand", mask_from(Joint::l_wrist)},
      {"right_hand", mask_from(Joint::r_wrist)},
      {"pelvis", mask_from(Joint::sacroiliac) & ~legs_mask()},
      {"legs", legs_mask()},
      {"left_leg", mask_from(Joint::l_hip)},
      {"right_leg", mask_from(Joint::r_hip)},
      {"root", root_mask()},
      {"travel", travel_mask()},
  };
  return masks;
}

}  // namespace

BodyMask mask_of(std::initializer_list<Bap> baps) {
  BodyMask mask;
  for (const Bap bap : baps) mask.set(index_of(bap));
  return mask;
}

BodyMask mask_from(Joint joint) {
  static const PerJoint<BodyMask> masks = [] {
    PerJoint<BodyMask> table;
    for (const Bap bap : all_baps) table[info_of(bap).joint].set(index_of(bap));
    for (std::size_t i = joint_count; i-- > 1;) table[parent_of(all_joints[i])] |= table[i];
    return table;
  }();
  return masks[joint];
}

BodyMask travel_mask() { return mask_of({Bap::root_lateral, Bap::root_frontal, Bap::root_turn}); }

BodyMask root_mask() { return travel_mask() | mask_of({Bap::root_vertical, Bap::root_roll, Bap::root_tilt}); }

BodyMask spine_mask() { return mask_from(Joint::vl5) & ~head_mask() & ~arms_mask(); }

BodyMask head_mask() { return mask_from(Joint::vc7); }

BodyMask arm_mask(Side side) { return mask_from(on_side(side, Joint::l_sternoclavicular)); }

BodyMask arms_mask() { return on_both_sides(Joint::l_sternoclavicular); }

BodyMask shoulder_girdle_mask() { return arms_mask() & ~on_both_sides(Joint::l_shoulder); }

BodyMask legs_mask() { return on_both_sides(Joint::l_hip); }

std::optional<BodyMask> mask_named(std::string_view name) {
  for (const auto& [known, mask] : named_masks()) {
    if (known == name) return mask;
  }
  return std::nullopt;
}

std::vector<std::string> mask_names() {
  std::vector<std::string> names;
  for (const auto& [name, mask] : named_masks()) names.push_back(name);
  return names;
}

}  // namespace troupe
