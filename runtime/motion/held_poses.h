#pragma once

#include "runtime/motion/layer.h"

namespace troupe {

/// A cue's claim on what lies beneath all cues. It is made while the cue is at full weight, so nothing
/// is seen to change.
struct HoldChange {
  Time time{};
  Time cue_end{};  ///< Clips that end together are held together, and mix as they did.
  double priority = 0;
  BodyMask mask;
  std::shared_ptr<const Motion> motion;  ///< Null clears the joints.
};

/// Adds the layers that keep the last poses of clips until later changes take their joints.
void add_held_poses(std::vector<HoldChange> changes, Layers& layers);

}  // namespace troupe
