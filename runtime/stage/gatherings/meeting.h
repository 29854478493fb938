#pragma once

#include "runtime/stage/gatherings/agenda.h"
#include "runtime/stage/gatherings/talk.h"

namespace troupe::gatherings {

/// Takes people through the phases of an encounter: leave-taking, approach, greeting, and their turn.
class Meetings {
 public:
  Meetings(const Attendees& attendees, Mingling& mingling, Agenda& agenda, Talk& talk,
           std::function<bool(std::size_t)> is_engaged);

  /// Returns when the act will have been acted out; nothing where there is no way or no room for it.
  std::optional<Time> stage(std::size_t initiator, const People& hearers, const social::ActPart& act,
                            Time now);

  /// Takes a person out of its formation. Returns when it has taken its leave.
  Time leave(std::size_t person, Time now);

  /// Has someone who is alone go and stand with the circle that it likes best, if it is welcome in any.
  bool join_a_circle(std::size_t person, Time now);

  /// For those who open the scene together.
  void note_greeted(std::size_t a, std::size_t b) { greeted_[a][b] = greeted_[b][a] = true; }

 private:
  bool is_welcome(std::size_t person, const People& circle) const;
  std::optional<Time> bring_together(std::size_t initiator, std::size_t receiver, const social::ActPart& act,
                                     Time now);
  std::optional<Time> call_together(std::size_t initiator, const People& hearers, const social::ActPart& act,
                                    Time now);
  Time greet(std::size_t initiator, const People& hearers, const social::ActPart& act, Time ready, Time now);
  Time take_turn(std::size_t initiator, const People& hearers, const social::ActPart& act, Time start);

  const Attendees& attendees_;
  Mingling& mingling_;
  Agenda& agenda_;
  Talk& talk_;
  std::function<bool(std::size_t)> is_engaged_;
  std::vector<std::vector<bool>> greeted_;
};

}  // namespace troupe::gatherings
