#pragma once

#include <memory>

#include "runtime/avatar/model.h"

namespace troupe {

class FaceFit;

/// A user's own body, ready to perform.
struct Avatar {
  Model model;
  std::shared_ptr<const FaceFit> face;
};

/// Where the avatar's bones are in a pose.
BoneFrames bone_frames(const Avatar& avatar, const Pose& pose);

/// Replaces `weights` with one for each of the model's face shapes, from 0 to 1.
void shape_weights(const Avatar& avatar, const FacePose& face, std::vector<float>& weights);

}  // namespace troupe
