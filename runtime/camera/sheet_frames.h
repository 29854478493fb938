#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Which `count` of the frames from `first` to `last` a contact sheet shows, in order. It shows both of
/// those. In a scene, others fall on the telling moments of actions and on lines between them, and the rest
/// are spread evenly between.
std::vector<std::int64_t> sheet_frames(const Program& program, FrameRate rate, std::int64_t first,
                                       std::int64_t last, std::int64_t count);

}  // namespace troupe
