#pragma once

#include <memory>

#include "runtime/avatar/model.h"

namespace troupe {

class FaceFit;

/// A user's own body, ready to perform.
struct Avatar {
  Model model;
  std::shared_ptr<const FaceFit> face;
  Vector2 eye_gain = Vector2::Ones();  ///< The share of a turn, sideways and upward, that its eyes make.
  bool turns_jaw = false;              ///< It has a jaw bone, and no shapes to open its mouth.
  bool can_speak = false;
  std::string report;  ///< What was mapped and what is missing, for its owner to read.
};

/// Where the avatar's bones are in a pose.
BoneFrames bone_frames(const Avatar& avatar, const Pose& pose);

/// Replaces `weights` with one for each of the model's face shapes, from 0 to 1.
void shape_weights(const Avatar& avatar, const FacePose& face, std::vector<float>& weights);

/// The vertices of each of the model's surfaces at one moment, in world space.
using PosedSurfaces = std::vector<std::vector<PosedVertex>>;

/// Fills `posed`, reusing its memory.
void pose_surfaces(const Avatar& avatar, const Pose& pose, PosedSurfaces& posed);

}  // namespace troupe
