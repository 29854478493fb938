#pragma once

#include "tests/runtime/avatar/avatar_bench.h"

/// One good avatar, written as other programs would write it.
namespace troupe::testing {

enum class Naming : std::uint8_t { vrm, mixamo, unreal, rigify, character_creator, daz, max, none };

enum class Hierarchy : std::uint8_t {
  whole,
  flat,          ///< Each bone hangs from the armature.
  flat_on_hips,  ///< Each hangs from the hips.
  loose_limbs,   ///< Collar bones, arms and legs hang from the armature, as Rigify's deforming bones do.
  loose_ends,    ///< Hands and feet do, as for inverse kinematics.
  arms_on_neck,  ///< As in 3ds Max.
  helper_nodes,  ///< A node that is no joint stands above each bone, as FBX's pivots do.
};

struct ExportHabits {
  Naming naming = Naming::vrm;
  std::string prefix;
  bool numbers_nodes = false;  ///< Each name ends in a running number, as Sketchfab has it.
  Hierarchy hierarchy = Hierarchy::whole;
  std::vector<std::string> detached;  ///< The roles of more bones that hang from the armature.
  Eigen::Affine3f placing = Eigen::Affine3f::Identity();   ///< Of the whole body in the file's space.
  Eigen::Affine3f armature = Eigen::Affine3f::Identity();  ///< Of the top node, which the bones make up for.
  unsigned roll_seed = 0;                                  ///< With any but 0, each bone has axes of its own.
  bool has_end_bones = false;
  bool has_controls = false;  ///< Joints that carry nothing, under the usual names of bones.
  std::string mesh_name = "Body";
  bool mesh_is_in_armature = false;
};

/// A puppet with a twist bone in each forearm, two fingers on each hand, eyes and a jaw.
std::string exported(const ExportHabits& habits);

}  // namespace troupe::testing
