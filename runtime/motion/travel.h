#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/motion/gait.h"
#include "runtime/motion/ground_track.h"
#include "runtime/program/program.h"

namespace troupe {

enum class TravelOutcome : std::uint8_t {
  none,  ///< The cue needs no steps.
  made,
  already_there,  ///< A walk, turn, sit or stand with nothing to do.
  outranked,      ///< `rival` had the ground at a higher priority.
  clashes,        ///< `rival` had the ground at the same priority.
  masked,         ///< The track's mask leaves travel out.
};

/// What became of one cue's claim on the ground track.
struct Travel {
  TravelOutcome outcome = TravelOutcome::none;
  Time length{};       ///< What the whole journey takes, whether or not it is cut or seen.
  Interval stepping;   ///< When it really moves the actor.
  Time planned_end{};  ///< Of the stepping, had nothing stopped it.
  bool taken_over = false;
  bool interrupts = false;  ///< It takes over from `rival`.
  Placement arrival;
  Gait gait;
  std::size_t rival = 0;  ///< A place in the actor's cues.
};

struct TravelPlan {
  GroundTrack ground;
  std::vector<Travel> travels;  ///< One for each of the actor's cues.
};

/// Gives the ground track to the actor's travel cues in turn. Where a journey takes longer than its cue
/// allows, as happens until a schedule has settled, all that follows it is planned that much later.
TravelPlan plan_travel(const Actor& actor, const Library& library, const Skeleton& skeleton);

inline TravelPlan plan_travel(const Actor& actor, const Library& library) {
  return plan_travel(actor, library, skeleton_of(actor, library));
}

/// Whether an action may move the feet: it is travel, a clip, or a look or a point that may need a turn.
bool may_travel(const Action& action);

/// Whether an action moves the actor of itself: a walk, a turn, sitting down, standing up or a touch.
bool is_travel(const Action& action);

/// Whether the feet must stay where they are until an action ends, as for a touch.
bool keeps_ground(const Action& action);

/// A walk, or the approach to a touch or a prop; null for any other action.
const WalkAction* walk_of(const Action& action);

}  // namespace troupe
