#pragma once

#include <string>

#include "runtime/base/time.h"
#include "runtime/body/pose.h"
#include "runtime/body/skeleton.h"

namespace troupe {

/// The hierarchy of the 87 joints that body parameters drive, in centimetres, up to the first frame.
std::string bvh_header(const Skeleton& skeleton, FrameRate rate, std::int64_t frames);

std::string bvh_frame(const Skeleton& skeleton, const Pose& pose);

}  // namespace troupe
