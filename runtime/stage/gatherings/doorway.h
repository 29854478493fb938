#pragma once

#include <map>

#include "runtime/stage/gatherings/mingling.h"

namespace troupe::gatherings {

/// Takes members who leave a gathering out through the set's door, and lets them in when they join again.
class Doorway {
 public:
  Doorway(const Attendees& attendees, FloorPlan& floor, const DeferredCues& deferred)
      : attendees_(attendees), floor_(floor), deferred_(deferred) {}

  /// For one who is on the way to the door.
  void see_out(std::size_t person) { absences_[person] = Absence::leaving; }
  /// At each tick.
  void follow(std::size_t person, Time now);

 private:
  enum class Absence : std::uint8_t { leaving, gone, returning };

  /// The author, a role or a client may still want its body, so it waits by the door.
  bool is_needed(Id<Actor> actor) const;

  const Attendees& attendees_;
  FloorPlan& floor_;
  const DeferredCues& deferred_;
  std::map<std::size_t, Absence> absences_;  ///< By person.
};

}  // namespace troupe::gatherings
