#pragma once

#include "runtime/avatar/face_roles.h"
#include "runtime/figure/face_rig.h"
#include "runtime/mesh/model.h"

namespace troupe {

/// One face shape of the built-in figure: one control at one value. A control has a shape for each way that
/// it goes, because Blender holds weights between 0 and 1.
struct FaceTarget {
  std::string name;
  std::optional<Fap> fap;  ///< None for the thinning of the lips.
  float start = 0;         ///< The value from which its weight rises.
  float peak = 0;          ///< The value at which its weight is 1. It falls as fast beyond.
};

/// The shapes of every low-level parameter, over all the values that flesh can reach.
std::vector<FaceTarget> face_targets();

/// Replaces `weights` with one for each target.
void target_weights(std::span<const FaceTarget> targets, const FacePose& wanted, std::vector<float>& weights);

/// What a target does to a face, in head space.
std::vector<VertexShift> target_shifts(const FaceRig& rig, const FaceTarget& target);

/// What one of ARKit's shapes does to a face, in head space. `role` holds its parameters at a weight of 1.
std::vector<VertexShift> role_shifts(const FaceRig& rig, const FaceRole& role);

}  // namespace troupe
