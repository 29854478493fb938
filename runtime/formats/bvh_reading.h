#pragma once

#include "runtime/formats/parameter_text.h"
#include "runtime/rig/rig_motion.h"

namespace troupe {

struct BvhReading {
  RigMotion motion;
  std::vector<ClipWarning> warnings;
};

Result<BvhReading> read_bvh(std::string_view text);

}  // namespace troupe
