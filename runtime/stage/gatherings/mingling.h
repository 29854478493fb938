#pragma once

#include "runtime/social/groups/group_state.h"
#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/steering.h"

namespace troupe::gatherings {

/// Who stands with whom, and the steps that bring that about. People are places in the gathering's cast.
class Mingling {
 public:
  Mingling(const Attendees& attendees, FloorPlan& floor, Log& log)
      : attendees_(attendees), floor_(floor), log_(log) {}

  /// The others of a person's formation; none where it is alone.
  People companions(std::size_t person) const;
  bool are_together(std::size_t a, std::size_t b) const {
    return floor_.are_together(attendees_.actor_index(a), attendees_.actor_index(b));
  }
  void unite(std::size_t person, std::size_t with) {
    floor_.unite(attendees_.actor_index(person), attendees_.actor_index(with));
  }
  void detach(std::size_t person) { floor_.detach(attendees_.actor_index(person)); }

  Vector2 position(std::size_t person) const { return floor_.rest(attendees_.actor_index(person)).position; }
  Time still_from(std::size_t person) const { return floor_.still_from(attendees_.actor_index(person)); }
  bool is_seated(std::size_t person) const { return floor_.is_seated(attendees_.actor_index(person)); }
  /// Whether one of the two is seated with its back to the other.
  bool is_back_turned(std::size_t a, std::size_t b) const;
  social::Scores scores(std::size_t self, std::size_t other, std::optional<social::ActPart> part = {}) const;

  /// The next three return whether a way was found. No one sets off before `earliest`.
  bool pair_up(std::size_t initiator, std::size_t receiver, const social::ActPart& act, Time earliest);

  /// Brings the newcomers into a ring with the others, who make room. With an act, all face its initiator.
  bool form_ring(const People& settled, const People& newcomers, Time earliest,
                 std::optional<std::pair<std::size_t, social::ActPart>> act = {});
  bool go_to(std::size_t person, const Placement& goal, Time earliest, const std::string& rule);

  /// Whether two who are together stand otherwise than this act asks.
  bool is_ill_placed(std::size_t initiator, std::size_t receiver, const social::ActPart& act) const;

  /// Has a person step back from someone who stands too near and is not a companion.
  void step_back(std::size_t person, Time now);

 private:
  WalkRequest request_of(std::size_t person, const Placement& goal, Time earliest,
                         const social::Scores& scores) const;
  bool run(const WalkRequest& request, const std::string& rule);
  float wished_distance(std::size_t initiator, std::size_t receiver, const social::ActPart& act) const;

  const Attendees& attendees_;
  FloorPlan& floor_;
  Log& log_;
};

}  // namespace troupe::gatherings
