#pragma once

#include <memory>

#include "runtime/mesh/body.h"

namespace troupe {

class FaceFit;

/// A user's own body, ready to perform.
struct Avatar final : Body {
  void articulate(const Pose& pose, ModelPose& posed) const override;

  std::shared_ptr<const FaceFit> face;
  Vector2 eye_gain = Vector2::Ones();  ///< The share of a turn, sideways and upward, that its eyes make.
  bool turns_jaw = false;              ///< It has a jaw bone, and no shapes to open its mouth.
  bool can_speak = false;
  std::string report;  ///< What was mapped and what is missing, for its owner to read.
};

}  // namespace troupe
