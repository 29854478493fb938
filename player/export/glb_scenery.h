#pragma once

#include "player/export/take.h"
#include "runtime/gltf_out/glb_writer.h"

namespace troupe {

/// A file has no front wall or ceiling, so that a viewer's lights and eyes get in. A player that knows its
/// camera is given all, and hides those that are in the way.
enum class Walls : std::uint8_t { open_in_front, all };

/// The set, the props and the stools of a take, which must outlast them.
std::vector<GlbProp> glb_scenery(const Take& take, Walls walls);

}  // namespace troupe
