#pragma once

#include <memory>
#include <span>

#include "player/render/image.h"
#include "runtime/base/result.h"
#include "runtime/body/rotation.h"
#include "runtime/figure/appearance.h"

namespace troupe {

/// In world space, in metres, with +Y up.
struct Camera {
  Vector3 eye;
  Vector3 target;
  float field_of_view = 0.5F;  ///< From top to bottom, in radians.
};

/// A round stool on the floor.
struct Stool {
  Vector2 position;  ///< X and Z of its centre.
  float height = 0;  ///< Of the top of its seat.
};

/// What stays the same in every frame.
struct StageSetting {
  std::vector<Appearance> actors;
  std::vector<Stool> stools;
};

/// Draws actors on a studio floor, with no display. Used from the one thread that made it.
class Renderer {
 public:
  /// Having no OpenGL is the machine's fault.
  static Result<std::unique_ptr<Renderer>> create(ImageSize size, const StageSetting& setting);

  virtual ~Renderer() = default;

  /// `poses` has one entry for each actor. The picture depends on nothing that was drawn before.
  virtual void draw(const Camera& camera, std::span<const Pose> poses, Image& image) = 0;
};

}  // namespace troupe
