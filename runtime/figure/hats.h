#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// The hair with the sitter's hat on it, if there is one. Hair is pressed flat toward the rim, and ends under
/// it. Both are in head space, with normals.
Mesh hatted(Mesh hair, const Sitter& sitter);

}  // namespace troupe
