#pragma once

#include "runtime/figure/face.h"
#include "runtime/figure/tailor.h"

namespace troupe {

/// The part of a headscarf that covers the head and frames the face; in head space, with normals.
Mesh hood_mesh(const Sitter& sitter);

/// The part that is wound round the neck and spreads over the shoulders.
void add_cowl(Tailor& tailor, const Appearance& looks, const Proportions& body, Detail detail);

}  // namespace troupe
