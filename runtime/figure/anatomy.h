#pragma once

#include "runtime/figure/cage.h"
#include "runtime/figure/proportions.h"

/// The shapes and skin weights that flesh and the clothes over it share.
namespace troupe {

/// A value that is known at some positions, in rising order, and changes evenly between them.
float graded(std::initializer_list<std::pair<float, float>> stops, float position);

TrunkSlice slice_between(const TrunkSlice& lower, const TrunkSlice& upper, float along);
TrunkSlice grown(TrunkSlice slice, float outward, float upward);

/// The left half of a trunk ring: seven vertices from the front midline to the back.
Loop add_trunk_row(Cage& cage, const Proportions& body, const TrunkSlice& slice, const Finish& finish);

/// The skin of the trunk at a point on its left half.
Skin trunk_skin(const Proportions& body, const Vector3& point);

/// The skin of the left leg. `along` is 0 at the hip, 1 at the knee and 2 at the ankle.
Skin leg_skin(float along);

/// Where the neck leaves the clothes. It leans forward.
struct Neckline {
  Vector3 centre;
  Vector3 ahead;  ///< From the centre to the skin of the throat.
  Vector3 across;
};

Neckline neckline_of(const Proportions& body);

/// A ring round the modelled left arm, `ease` metres clear of the flesh. `along` is 0 at the shoulder,
/// 1 at the elbow and 2 at the wrist.
Loop add_arm_ring(Cage& cage, const Proportions& body, float along, float ease, const Finish& finish,
                  int count, float first_angle);

/// Where a sleeve ends, measured like `along`.
float sleeve_end(Sleeves sleeves);

}  // namespace troupe
