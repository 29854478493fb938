#pragma once

#include "runtime/figure/appearance.h"
#include "runtime/mesh/mesh.h"

namespace troupe {

inline Finish skin_finish(const Appearance& looks) { return {linear(looks.skin), 0.16F, 1}; }
inline Finish hair_finish(const Appearance& looks) { return {linear(looks.hair_colour), 0.55F, 0.2F}; }
inline Finish cloth_finish(Colour colour) { return {linear(colour), 0.03F, 0}; }
inline Finish white_cloth() { return cloth_finish({0xf4f2ee}); }

}  // namespace troupe
