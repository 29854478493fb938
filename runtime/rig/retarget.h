#pragma once

#include "runtime/base/result.h"
#include "runtime/body/clip.h"
#include "runtime/rig/rig_motion.h"

namespace troupe {

struct Retargeted {
  Clip clip;
  std::size_t replaced_frames =
      0;  ///< They led in from a reference pose, and now repeat the frame after them.
};

/// The motion in body parameters: each bone points where the rig's does. It drives all but hands whose
/// digits the rig leaves idle. A body of the `usual` proportions touches the floor when the rig does.
Result<Retargeted> retarget(const RigMotion& motion, BoneMap bones, const Skeleton& usual);

}  // namespace troupe
