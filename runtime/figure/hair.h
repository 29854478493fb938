#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// With any hat or headscarf; in head space, with normals.
Mesh hair_mesh(const Sitter& sitter);

/// How freely a ponytail, or hair that falls, moves at each point of head space: 0 on the scalp, and about 1
/// at the ends of long hair. The function refers to `sitter`.
std::function<float(const Vector3&)> hair_looseness(const Sitter& sitter);

/// In head space, with normals; empty for someone who wears none.
Mesh glasses_mesh(const Sitter& sitter);

}  // namespace troupe
