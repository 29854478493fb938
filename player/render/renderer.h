#pragma once

#include <memory>
#include <span>

#include "player/render/image.h"
#include "runtime/base/result.h"
#include "runtime/body/rotation.h"
#include "runtime/figure/appearance.h"
#include "runtime/figure/camera.h"
#include "runtime/figure/stool.h"

namespace troupe {

struct Avatar;

/// What stays the same in every frame.
struct StageSetting {
  std::vector<Appearance> actors;
  std::vector<Stool> stools;
  std::vector<std::shared_ptr<const Avatar>> avatars;  ///< Where an actor has one, it is seen instead.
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
