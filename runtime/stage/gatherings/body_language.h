#pragma once

#include "runtime/stage/gatherings/floor_plan.h"
#include "runtime/stage/gatherings/performer.h"

namespace troupe::gatherings {

/// Adds everyone's displays, bearing and looks to a program, once all their activities are known.
void add_body_language(const Attendees& attendees, Log& log, Program& program);

/// Does the same on a live stage, an activity at a time and as each begins. It empties the log as it goes.
class LiveBodyLanguage {
 public:
  LiveBodyLanguage(Log& log, const Attendees& attendees, FloorPlan& floor)
      : log_(log), attendees_(attendees), floor_(floor) {}

  /// Leaves the cues for `now` and after pending on the floor plan.
  void add(Time now);

 private:
  struct Shown {
    BodyMemory memory;
    Time activity_start = Time::min();
    Time until{};      ///< The end of the piece of that activity which has been played.
    Activity bearing;  ///< The one that is being held.
  };

  void add(std::size_t person, Time now);
  void withdraw(std::size_t person, Time from, std::vector<GatheringTrack> tracks);

  Log& log_;
  const Attendees& attendees_;
  FloorPlan& floor_;
  std::map<std::size_t, Shown> shown_;  ///< By person.
};

}  // namespace troupe::gatherings
