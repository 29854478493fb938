#pragma once

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"
#include "runtime/program/program.h"
#include "runtime/stage/dialogue/participant.h"

namespace troupe::gatherings {

/// The tracks of the director's cues.
enum class CueTrack : std::uint8_t { steps, attitude, posture, displays, face, gaze, talk };

/// The people of a gathering. A `person` is an index into the gathering's cast.
class Attendees {
 public:
  explicit Attendees(const Program& scheduled);

  std::size_t size() const { return gathering.cast.size(); }
  std::size_t actor_index(std::size_t person) const { return gathering.cast[person].actor.index; }
  std::size_t member_index(std::size_t person) const { return gathering.cast[person].member.index; }
  const Actor& actor(std::size_t person) const { return program.actors[actor_index(person)]; }
  const social::Member& member(std::size_t person) const { return group.members[member_index(person)]; }
  const social::Style& style(std::size_t person) const {
    return program.direction->styles[actor_index(person)];
  }

  bool is_user(std::size_t person) const { return gathering.user && gathering.user->person == person; }

  Dice dice(std::size_t person, std::string_view purpose) const {
    return Dice({program.seed, actor(person).id, purpose});
  }

  CueWriter writer(CueTrack layer) const;

  const Program& program;
  const Gathering& gathering;
  const social::Group& group;
  Interval span;
  std::vector<Time> free_from;  ///< By person: when the last written step or line that concerns it is over.

 private:
  int first_track_ = 0;
};

}  // namespace troupe::gatherings
