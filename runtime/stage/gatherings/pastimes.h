#pragma once

#include "runtime/stage/gatherings/meeting.h"
#include "runtime/stage/gatherings/strolling.h"

namespace troupe::gatherings {

/// What people do besides talking: they touch, take seats, and fetch and sip drinks. They leave alone
/// whatever the author or a role has a use for.
class Pastimes {
 public:
  Pastimes(const Attendees& attendees, FloorPlan& floor, Mingling& mingling, Strolling& strolling,
           const DeferredCues& deferred)
      : attendees_(attendees),
        floor_(floor),
        mingling_(mingling),
        strolling_(strolling),
        deferred_(deferred) {}

  /// Has two touch during an act, if their relationship calls for it. Returns when that is over.
  std::optional<Time> touch(std::size_t initiator, std::size_t receiver, const social::ActPart& act,
                            bool is_greeting, Time now);
  /// May send someone who is alone for a drink or to a seat.
  bool find_something_to_do(std::size_t person, Time now);
  /// Whether one who chose its seat has sat long enough.
  bool is_restless(std::size_t person, Time now) const;
  void get_up(std::size_t person, Time now);
  /// In a meeting, one who has been called away goes back to its seat.
  void return_to_seat(std::size_t person, Time now);
  /// For someone who is not about to speak.
  void sip(std::size_t person, Time now);
  /// When the glass is off its lips.
  Time sips_until(std::size_t person) const;

 private:
  struct Habits {
    Time next_touch{};
    Time next_try{};
    std::optional<Time> next_sip;
    Time sips_until{};
    std::optional<Time> sits_until;
  };

  bool allows(Pastime pastime) const { return attendees_.gathering.pastimes[pastime]; }
  /// Whether a written cue that is to come, or a role, names a prop or a seat.
  bool is_spoken_for(std::string_view name, bool is_prop) const;
  bool needs_hands_later(std::size_t person) const;
  const Prop* drink_of(std::size_t person, Time now) const;
  bool fetch_drink(std::size_t person, Time now);
  bool take_seat(std::size_t person, Time now);
  std::optional<double> appeal_of(const Place& seat, std::size_t person) const;

  const Attendees& attendees_;
  FloorPlan& floor_;
  Mingling& mingling_;
  Strolling& strolling_;
  const DeferredCues& deferred_;
  std::map<std::size_t, Habits> habits_;  ///< By person.
};

}  // namespace troupe::gatherings
