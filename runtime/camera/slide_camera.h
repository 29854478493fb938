#pragma once

#include "runtime/camera/camera.h"
#include "runtime/program/program.h"

namespace troupe {

/// Whether a picture of this shape is too narrow for a slide beside its presenter, who is then seen beneath
/// it.
inline bool stacks_slides(float aspect) { return aspect < 1.2F; }

/// Where a stacked slide lies, in shares of the picture's height from its top.
struct StackedSlide {
  static float top(float aspect) { return aspect < 0.7F ? 0.07F : 0; }
  static float bottom(float aspect) { return top(aspect) + std::min(aspect * 9 / 16, 0.5F); }
};

/// Looks squarely at a screen, with its presenter in the picture if that one is near it. It stands in the
/// same spot for every shape of picture, so a look into its lens holds for all.
Camera slide_camera(const Prop& screen, const std::optional<Vector3>& presenters_eyes, float aspect);

/// Where slides are stacked, those who would point or look at the screen do so at the slide above them.
void aim_at_stacked_slides(Program& program, float aspect);

}  // namespace troupe
