#include "runtime/gltf_out/bone_tree.h"

namespace troupe::gltf {
namespace {

struct TwistRow {
  std::string_view name;
  Joint left_parent;
};

constexpr std::array<TwistRow, twist_bone_count> twist_rows = {{{"shoulder_twist1", Joint::l_shoulder},
                                                                {"shoulder_twist2", Joint::l_shoulder},
                                                                {"elbow_twist1", Joint::l_elbow},
                                                                {"elbow_twist2", Joint::l_elbow},
                                                                {"elbow_twist3", Joint::l_elbow}}};

const TwistRow& twist_row(std::size_t bone) { return twist_rows[(bone - joint_count) % twist_bone_count]; }
Side twist_side(std::size_t bone) { return both_sides[(bone - joint_count) / twist_bone_count]; }

}  // namespace

std::string bone_name(std::size_t bone) {
  if (bone < joint_count) return std::string(name_of(all_joints[bone]));
  return std::string(twist_side(bone) == Side::left ? "l_" : "r_").append(twist_row(bone).name);
}

std::size_t parent_bone(std::size_t bone) {
  return index_of(bone < joint_count ? parent_of(all_joints[bone])
                                     : on_side(twist_side(bone), twist_row(bone).left_parent));
}

BoneFrames local_frames(const BoneFrames& world) {
  BoneFrames local;
  local[0] = {world[0].position, world[0].rotation.normalized()};
  for (std::size_t bone = 1; bone < bone_count; ++bone) {
    const JointFrame& parent = world[parent_bone(bone)];
    const Rotation undo = parent.rotation.normalized().conjugate();
    local[bone] = {undo * (world[bone].position - parent.position),
                   (undo * world[bone].rotation).normalized()};
  }
  return local;
}

}  // namespace troupe::gltf
