#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// With any hat or headscarf; in head space, with normals.
Mesh hair_mesh(const Sitter& sitter);

/// In head space, with normals; empty for someone who wears none.
Mesh glasses_mesh(const Sitter& sitter);

}  // namespace troupe
