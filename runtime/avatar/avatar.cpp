#include "runtime/avatar/avatar.h"

namespace troupe {

BoneFrames bone_frames(const Avatar& avatar, const Pose& pose) {
  return bone_frames(frames_of(avatar.model.skeleton, pose));
}

void shape_weights(const Avatar& avatar, const FacePose&, std::vector<float>& weights) {
  weights.assign(avatar.model.shapes.size(), 0);
}

}  // namespace troupe
