#pragma once

#include "runtime/motion/holding.h"

namespace troupe {

Phases using_phases(const UseAction& use);

/// Whether a prop is used so where it stands, and not in the hand.
bool is_used_in_place(const Prop& prop, Purpose purpose);

inline bool is_lasting_call(const UseAction& use) { return use.purpose == Purpose::call && !use.hold; }

/// How a use rises and falls, if it is not cut.
inline Fade fade_of_use(const Cue& cue) {
  return {cue.start, time_of(cue, Point::stroke), time_of(cue, Point::relax), time_of(cue, Point::end)};
}

/// `next_use` is when the actor next uses the same prop, which ends a call.
void add_using(const Cue& cue, Time next_use, const PropSetting& setting, Layers& layers);

}  // namespace troupe
