#pragma once

#include <set>

#include "runtime/stage/gatherings/agenda.h"

namespace troupe::gatherings {

/// Takes people through the phases of an encounter: leave-taking, approach, greeting, and their turn.
class Meetings {
 public:
  Meetings(const Attendees& attendees, Mingling& mingling, Agenda& agenda,
           std::function<bool(std::size_t)> is_engaged);

  /// Brings the parties together, and has them greet. Returns when the initiator can speak; nothing where
  /// there is no way or no room.
  std::optional<Time> stage(std::size_t initiator, const People& hearers, const social::ActPart& act,
                            Time now);
  /// Has them speak and listen through a span, and those who are with them attend.
  void take_turn(std::size_t initiator, const People& hearers, const social::ActPart& act,
                 const Interval& span);
  /// Returns when both are in place.
  std::optional<Time> bring_together(std::size_t initiator, std::size_t receiver, const social::ActPart& act,
                                     Time now);

  /// Takes a person out of its formation. Returns when it has taken its leave.
  Time leave(std::size_t person, Time now);

  /// Has someone who is alone go and stand with the circle that it likes best, if it is welcome in any.
  bool join_a_circle(std::size_t person, Time now);

  /// For those who open the scene together.
  void note_greeted(std::size_t a, std::size_t b) { greeted_.insert(std::minmax(a, b)); }
  bool have_greeted(std::size_t a, std::size_t b) const { return greeted_.contains(std::minmax(a, b)); }

 private:
  bool is_welcome(std::size_t person, const People& circle) const;
  std::optional<Time> call_together(std::size_t initiator, const People& hearers, const social::ActPart& act,
                                    Time now);
  Time greet(std::size_t initiator, const People& hearers, const social::ActPart& act, Time ready, Time now);

  const Attendees& attendees_;
  Mingling& mingling_;
  Agenda& agenda_;
  std::function<bool(std::size_t)> is_engaged_;
  std::set<std::pair<std::size_t, std::size_t>> greeted_;
};

}  // namespace troupe::gatherings
