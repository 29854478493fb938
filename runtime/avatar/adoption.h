#pragma once

#include "runtime/avatar/avatar.h"
#include "runtime/avatar/face_fit.h"
#include "runtime/avatar/rigged_body.h"
#include "runtime/base/result.h"

namespace troupe {

/// The rig in which to seek the body's bones: it tells which nodes carry vertices.
Rig rig_carrying(const RiggedBody& body, const Rig& rig);

/// Turns a body to face +Z, and puts it on an H-Anim skeleton of its own proportions. One under 0.5 m or over
/// 2.5 m is taken to be in another unit.
Result<Avatar> adopt(RiggedBody body, const Rig& rig, BoneMap bones, const ReferenceFaces& references);

}  // namespace troupe
