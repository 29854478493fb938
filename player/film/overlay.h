#pragma once

#include "runtime/camera/camera.h"
#include "runtime/motion/performance.h"
#include "runtime/picture/image.h"

namespace troupe {

/// An actor's name, or else its id.
const std::string& shown_name(const Actor& actor);

/// Names each act above its speaker, and draws a gathering's sociogram in a corner.
void draw_overlay(Image& image, const Performance& performance, const Camera& camera, Time time);

}  // namespace troupe
