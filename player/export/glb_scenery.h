#pragma once

#include "player/export/take.h"
#include "runtime/gltf_out/glb_writer.h"

namespace troupe {

/// The set, the props and the stools of a take, which must outlast them.
std::vector<GlbProp> glb_scenery(const Take& take);

}  // namespace troupe
