#pragma once

#include <functional>

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes a take as an animated `.glb`: every actor, the set, the props, the stools and the camera.
Result<> write_glb(const Take& take, OutputFile& file);

/// Writes bare motion as an animated `.glb` of the default figure, whose skeleton is
/// `skeleton_of(Appearance{})`. `pose_at` is asked for the frames in order from 0, twice over.
Result<> write_glb_motion(FrameRate rate, std::int64_t frames,
                          const std::function<Pose(std::int64_t frame)>& pose_at, OutputFile& file);

}  // namespace troupe
