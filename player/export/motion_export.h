#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"
#include "runtime/formats/motion_frames.h"

namespace troupe {

Result<> write_fba(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);
Result<> write_bap(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);
Result<> write_fap(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);
Result<> write_bvh(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);

/// Writes `.arkit.csv`: for each frame, its time from the first and ARKit's 52 weights.
Result<> write_arkit(const MotionFrames& motion, const RenderRequest& request, OutputFile& file);

/// Writes the lips of one speech, from its own start, as `.fap`.
Result<> write_lips(const Take& take, const SpeechAction& speech, OutputFile& file);

}  // namespace troupe
