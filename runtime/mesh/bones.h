#pragma once

#include "runtime/base/curves.h"
#include "runtime/body/kinematics.h"
#include "runtime/mesh/mesh.h"

namespace troupe {

/// The body is modelled with its arms this far out from its sides, which leaves room for the armpits.
inline constexpr float modelled_arm_angle = radians(35);

/// From the neutral left arm to where it is modelled.
Vector3 on_modelled_arm(const Skeleton& skeleton, const Vector3& point);

using BoneFrames = std::array<JointFrame, bone_count>;

/// The joints' frames, and those of the twist bones.
BoneFrames bone_frames(const JointFrames& joints);

/// The frames of the pose in which the body is modelled.
BoneFrames modelled_frames(const Skeleton& skeleton);

/// A rigid motion, both as a dual quaternion and as a matrix. At a bent joint a blend of the first swells
/// and a blend of the second shrinks, so the skin takes the mean of the two.
struct BoneMotion {
  Eigen::Vector4f turn;
  Eigen::Vector4f shift;
  Eigen::Matrix4f matrix;
};

using BoneMotions = std::array<BoneMotion, bone_count>;

BoneMotions motions_between(const BoneFrames& from, const BoneFrames& to);

struct PosedVertex {
  Vector3 position;
  Vector3 normal;
};

/// Replaces `posed` with the mesh's vertices, each carried by its bones.
void carry(const Mesh& mesh, const BoneMotions& motions, std::vector<PosedVertex>& posed);

}  // namespace troupe
