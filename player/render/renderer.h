#pragma once

#include <memory>
#include <span>

#include "player/render/lane.h"
#include "runtime/base/result.h"
#include "runtime/body/kinematics.h"
#include "runtime/camera/camera.h"
#include "runtime/figure/appearance.h"
#include "runtime/mesh/secondary_motion.h"
#include "runtime/picture/image.h"
#include "runtime/scenery/prop_pose.h"
#include "runtime/scenery/stool.h"

namespace troupe {

class FigureStore;
struct Avatar;
struct Scenery;

/// What stays the same in every frame.
struct StageSetting {
  std::vector<Appearance> actors;
  std::vector<Stool> stools;
  std::vector<std::shared_ptr<const Avatar>> avatars;  ///< Where an actor has one, it is seen instead.
  std::shared_ptr<const Scenery> scenery;              ///< With none, the studio is empty.
  std::vector<bool> carried;                           ///< For each prop, whether it ever moves.
  std::optional<Colour> background;                    ///< In place of the studio's floor and sky.
  std::shared_ptr<FigureStore> figures;                ///< With none, each renderer builds its own.
};

/// What changes besides the actors' poses.
struct StageMoment {
  Time time{};
  std::span<const PropPose> props;             ///< One for each prop. With none, they are as they start.
  std::span<const std::size_t> absent;         ///< The actors who are not drawn.
  std::span<const SecondaryMotion> secondary;  ///< One for each actor, or none.
};

/// Draws actors in their set, with no display. Used from the one thread that made it.
class Renderer {
 public:
  /// Fails with a machine error where there is no OpenGL.
  static Result<std::unique_ptr<Renderer>> create(ImageSize size, const StageSetting& setting,
                                                  Lane lane = Lane::first);

  virtual ~Renderer() = default;

  /// `poses` has one entry for each actor. The picture depends on nothing that was drawn before.
  virtual void draw(const Camera& camera, std::span<const Pose> poses, const StageMoment& moment,
                    Image& image) = 0;

  void draw(const Camera& camera, std::span<const Pose> poses, Image& image) {
    draw(camera, poses, {}, image);
  }
};

}  // namespace troupe
