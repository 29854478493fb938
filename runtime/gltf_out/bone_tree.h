#pragma once

#include <string>

#include "runtime/mesh/bones.h"

/// The bones as glTF's nodes see them: named, and each placed in its parent's frame.
namespace troupe::gltf {

std::string bone_name(std::size_t bone);

/// The root is its own parent.
std::size_t parent_bone(std::size_t bone);

/// From world space to each bone's parent's. The root stays in world space.
BoneFrames local_frames(const BoneFrames& world);

}  // namespace troupe::gltf
