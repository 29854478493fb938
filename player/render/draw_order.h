#pragma once

#include "player/render/frame.h"

namespace troupe {

/// What shows through is drawn after all that is solid.
enum class RenderPass : std::uint8_t {
  solid,
  translucent,
  /// Actors are laid over the finished scenery, so its glass is drawn again where they stand behind it.
  over_actors,
};

struct SurfaceDraw {
  const Instance* instance;
  const PlacedSurface* surface;
  RenderPass pass;
};

/// The scenery's surfaces, in the order in which to draw them: the solid, then the translucent from far to
/// near.
std::vector<SurfaceDraw> scenery_draws(const Frame& frame);

/// Likewise of what moves, with the translucent scenery that may lie in front of that.
std::vector<SurfaceDraw> moving_draws(const Frame& frame);

}  // namespace troupe
