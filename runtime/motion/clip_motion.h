#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/body/clip.h"
#include "runtime/motion/layer.h"
#include "runtime/program/library.h"

namespace troupe {

/// Whether the clip moves or turns the actor, through this mask.
bool clip_travels(const Clip& clip, const BodyMask& mask);

/// A clip cue's travel during `owned`, going on from `from`.
Stretch clip_stretch(const Cue& cue, const Library& library, const Skeleton& skeleton, const Interval& owned,
                     const Placement& from);

/// A clip cue's joints. After the cue's end it gives the last pose.
Motion clip_motion(const Cue& cue, const Library& library);

/// A clip cue's face, likewise.
std::function<FacePose(Time)> clip_face(const Cue& cue, const Library& library);

}  // namespace troupe
