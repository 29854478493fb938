#pragma once

#include "runtime/mesh/model.h"
#include "runtime/mesh/secondary_motion.h"

namespace troupe {

/// A model's controls at one moment.
struct ModelPose {
  BoneFrames bones;            ///< In world space.
  std::vector<float> weights;  ///< One for each of the model's face shapes, from 0 to 1.
};

/// What the shading of an eye needs. In world space, in metres.
struct PosedEye {
  Vector3 centre;
  Rotation gaze;  ///< Takes +Z to the centre of the pupil.
  Rotation head;
  float iris_radius = 0;
  float pupil = 0;      ///< Its radius, in radii of the iris.
  float upper_lid = 0;  ///< The height of the middle of its edge over the centre, likewise.
};

/// A body at one moment, in world space.
struct PosedBody {
  std::vector<std::vector<PosedVertex>> surfaces;  ///< One for each of the model's; empty if it is not seen.
  PerSide<PosedEye> eyes;                          ///< Set only where the model has surfaces shaded as eyes.
};

/// A model that a `Pose` can move. Pictures and `.glb` files know an actor only as this.
class Body {
 public:
  virtual ~Body() = default;

  /// Where the bones are, and how far each face shape is shown. It reuses the memory of `posed`.
  virtual void articulate(const Pose& pose, ModelPose& posed) const = 0;

  /// Where each vertex is. Unless a body knows better, face shapes are added and the bones then carry them,
  /// and there is no secondary motion.
  virtual void pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& secondary = {}) const;

  Model model;

 protected:
  Body() = default;
  Body(const Body&) = default;
  Body(Body&&) = default;
  Body& operator=(const Body&) = default;
  Body& operator=(Body&&) = default;
};

}  // namespace troupe
