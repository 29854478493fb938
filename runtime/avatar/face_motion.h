#pragma once

#include "runtime/avatar/face_fit.h"
#include "runtime/body/clip.h"
#include "runtime/rig/rig_motion.h"

namespace troupe {

/// Gives a clip the expressions and the gaze of `motion` as face parameters, so that any actor can play them.
/// Returns the names of the expressions that have no known role.
std::vector<std::string> add_face_motion(const RigMotion& motion, const ReferenceFaces& references,
                                         Clip& clip);

}  // namespace troupe
