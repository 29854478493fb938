#pragma once

#include "runtime/figure/cage.h"
#include "runtime/figure/detail.h"
#include "runtime/figure/proportions.h"

/// The parts below the head, in the modelled pose, with normals.
namespace troupe {

/// The garment over trunk and arms, without its trimmings.
Mesh top_mesh(const Appearance& looks, const Proportions& body, Detail detail);

/// What lies on `top`: its collar, buttons and pockets, a tie, an apron or a vest, and the foot of a
/// headscarf.
Mesh trimmings_mesh(const Appearance& looks, const Proportions& body, const Mesh& top, Detail detail);

Mesh neck_mesh(const Appearance& looks, const Proportions& body, Detail detail);

/// Both hands, and the arms as far up as the sleeves.
Mesh hands_mesh(const Appearance& looks, const Proportions& body, Detail detail);

/// The trousers or the skirt, and the legs below.
Mesh legs_mesh(const Appearance& looks, const Proportions& body, Detail detail);

Mesh shoes_mesh(const Appearance& looks, const Proportions& body, Detail detail);

}  // namespace troupe
