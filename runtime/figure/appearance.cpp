#include "runtime/figure/appearance.h"
namespace troupe {
Result<Appearance> appearance_from(const Traits&) { return Appearance{}; }
Traits traits_of(const Appearance&) { return {}; }
Skeleton skeleton_of(const Appearance&) { return hanim_skeleton(); }
}  // namespace troupe
