#pragma once

#include "runtime/figure/cage.h"
#include "runtime/figure/detail.h"
#include "runtime/figure/proportions.h"

/// Cloth that hangs round both legs. Each half follows the leg under it, so it lies on the lap of one who
/// sits.
namespace troupe {

/// A level row of such cloth. Lengths are metres on a body of scale 1.
struct DrapeRow {
  float along;       ///< 0 at the hip, 1 at the knee and 2 at the ankle; below 0 on the trunk.
  float ease;        ///< How far it stands off the line of a plain skirt.
  float pleats = 0;  ///< How deep its folds are.
};

/// The left half of a row: `count` vertices from the front midline to the back.
Loop add_drape_row(Cage& cage, const Proportions& body, const DrapeRow& row, const Finish& finish, int count);

/// The `along` of a height on the standing body.
float along_drape(const Proportions& body, float height);

/// Where a skirt ends, measured like `along`.
float skirt_end(Skirt skirt);

/// It is closed a little above its hem, so nothing above that needs a leg.
Mesh skirt_mesh(const Appearance& looks, const Proportions& body, Detail detail);

/// The outer side of the part of an apron that hangs from the waist.
Mesh apron_skirt_mesh(const Finish& cloth, const Proportions& body, Detail detail);

}  // namespace troupe
