#pragma once

#include "runtime/motion/layer.h"
#include "runtime/program/library.h"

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

/// When a clip or a reset makes its claim.
Time hold_changes_at(const Cue& cue);

/// Whether a clip shows a face, or a reset clears the one that a clip has left.
bool takes_face(const Cue& cue, const Library& library);

/// Adds the layers that keep the last poses of clips until later changes take their joints.
void add_held_poses(std::vector<HoldChange> changes, Layers& layers);

}  // namespace troupe
