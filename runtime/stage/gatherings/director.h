#pragma once

#include "runtime/program/program.h"
#include "runtime/speech/voices.h"
#include "runtime/stage/gatherings/activity.h"

namespace troupe::gatherings {

/// A gathering, acted out.
struct GatheringPlan {
  std::vector<std::vector<Cue>> cues;  ///< By actor.
  std::vector<Interval> spans;         ///< By actor: when it takes part; empty if it never does.
  Log log;
};

/// For a program whose direction has a gathering. With no `voices`, phrases are only mouthed.
Result<GatheringPlan> act_out(const Program& program, const Voices* voices);

}  // namespace troupe::gatherings
