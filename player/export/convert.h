#pragma once

#include "player/export/motion_export.h"

namespace troupe {

/// Refuses names that `convert` does not read or write.
Result<> check_conversion(const std::vector<Path>& inputs, const RenderRequest& request);

/// The frames of clips as they are, with no mixing: the face of one beside the body of another.
Result<MotionFrames> joined_clips(const std::vector<ClipAsset>& clips, const RenderRequest& request);

/// Writes every output of the request. None may be one of `inputs`.
Result<> convert(const MotionFrames& motion, const RenderRequest& request, const std::vector<Path>& inputs);

}  // namespace troupe
