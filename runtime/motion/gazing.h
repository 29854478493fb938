#pragma once

#include <span>

#include "runtime/motion/mixer.h"

namespace troupe {

/// The phases of a gaze that begins with a turn lasting `turning`.
Phases gazing_phases(const GazeAction& gaze, Time turning);

/// Looks at a target from the cue's start, and begins to look back at `release`.
void add_look(const Cue& cue, const Target& target, double speed, Time release, Layers& layers);

/// What one actor wishes to look at in one moment.
struct Attention {
  const Moment& moment;
  std::span<const Look* const> looks;   ///< From the lowest priority up.
  std::span<const ActiveLayer> layers;  ///< Cues of higher priority keep their joints from a look.
};

/// Each adds its share of the turn toward the target, after its own pass is mixed.
void turn_trunk(const Attention& attention, BodyPose& pose);
void turn_head(const Attention& attention, BodyPose& pose);
void turn_eyes(const Attention& attention, Pose& pose);

}  // namespace troupe
