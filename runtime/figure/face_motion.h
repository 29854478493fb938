#pragma once

#include "runtime/figure/face.h"

namespace troupe {

/// How far a vertex moves for each metre that a parameter moves its feature point; for `tongue_roll`,
/// in metres for each radian.
using SiteMotion = EnumArray<Fap, Vector3, fap_count>;

SiteMotion motion_of(const Vector3& position, const FaceSite& site, const HeadShape& shape);

}  // namespace troupe
