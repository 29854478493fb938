#pragma once

#include <memory>

#include "runtime/mesh/body.h"

namespace troupe {

class AvatarFace;
class SpringBones;

/// A user's own body, ready to perform.
struct Avatar final : Body {
  void articulate(const Pose& pose, ModelPose& posed) const override;
  void pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& secondary = {}) const override;

  std::shared_ptr<const AvatarFace> face;
  std::shared_ptr<const SpringBones> springs;  ///< Null where nothing swings.
  bool can_speak = false;
  std::string report;               ///< What was mapped and what is missing, for its owner to read.
  std::vector<std::string> doubts;  ///< Sentences on what had to be guessed.
};

}  // namespace troupe
