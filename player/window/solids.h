#pragma once

#include "player/preview/orbit.h"
#include "player/window/widgets.h"
#include "runtime/picture/image.h"

/// The shapes of a sociogram's members.
namespace troupe::window {

/// A lit white sphere on nothing, to be tinted.
Image ball_image();

/// `middle` and `radius` are in pixels. It turns with the world that `lens` looks at.
void draw_dodecahedron(ImDrawList& list, const Lens& lens, const Vector2& middle, float radius, ImU32 colour);

}  // namespace troupe::window
