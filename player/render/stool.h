#pragma once

#include "player/render/shadows.h"
#include "runtime/figure/mesh.h"

namespace troupe {

/// In world space, with normals.
Mesh stool_mesh(const Stool& stool);

std::vector<Capsule> capsules_of(const Stool& stool);

}  // namespace troupe
