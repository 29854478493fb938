#pragma once

#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"

namespace troupe {

/// Drops the cues that no pose after `shown` depends on. What they leave behind moves to where the actors
/// start and who holds the props; a posture, a face or a clip's pose that still holds keeps its cue.
void fold_cues(Program& program, Time shown);

/// Has an actor start where a ground track is at `time`, and seated if it is.
void start_from(const GroundTrack& ground, Time time, Actor& actor);

}  // namespace troupe
