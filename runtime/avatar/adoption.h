#pragma once

#include "runtime/avatar/avatar.h"
#include "runtime/avatar/face_fit.h"
#include "runtime/avatar/rigged_body.h"
#include "runtime/base/result.h"

namespace troupe {

/// Turns a body to face +Z, and puts it on an H-Anim skeleton of its own proportions. One under 0.5 m or over
/// 2.5 m is taken to be in another unit, and is made 1.7 m tall.
Result<Avatar> adopt(RiggedBody body, const Rig& rig, const BoneMap& bones, const ReferenceFaces& references);

}  // namespace troupe
