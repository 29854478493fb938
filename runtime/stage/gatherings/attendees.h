#pragma once

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"
#include "runtime/program/gathering_cues.h"
#include "runtime/social/groups/group_state.h"
#include "runtime/stage/dialogue/participant.h"
#include "runtime/stage/gatherings/loans.h"

namespace troupe::gatherings {

using People = std::vector<std::size_t>;

/// The people of a gathering. A `person` is an index into the gathering's cast.
class Attendees {
 public:
  Attendees(Gathering played, const social::GroupState& of, TimelineEditor& on, roles::Trace& trace);

  std::size_t size() const { return gathering.cast.size(); }
  Id<Actor> actor_id(std::size_t person) const { return gathering.cast[person].actor; }
  std::size_t actor_index(std::size_t person) const { return actor_id(person).index; }
  std::size_t member_index(std::size_t person) const { return gathering.cast[person].member.index; }
  std::optional<std::size_t> person_of(Id<Actor> actor) const;
  std::optional<std::size_t> person_playing(std::size_t member) const;
  const Actor& actor(std::size_t person) const { return program.actors[actor_index(person)]; }
  const social::Member& member(std::size_t person) const { return state.member(member_index(person)); }
  const social::Style& style(std::size_t person) const {
    return program.direction->styles[actor_index(person)];
  }
  const social::Bond& bond(std::size_t from, std::size_t to) const {
    return state.bonds(member_index(from), member_index(to));
  }
  Custody& custody(std::size_t person) const { return editor.custody(actor_id(person)); }
  bool is_present(std::size_t person) const { return state.is_present(member_index(person)); }
  /// A user or a client plays it. It goes only where it is sent, or where a meeting takes it.
  bool is_driven(std::size_t person) const { return custody(person).is_driven; }
  /// All share one floor, and stay where they are.
  bool is_meeting() const { return state.parameters().one_floor; }

  /// `purpose` must be a literal.
  Dice& dice(std::size_t person, std::string_view purpose) const;
  CueWriter writer(GatheringTrack track) const;
  roles::TraceEntry& note(std::size_t person, roles::Happening kind, std::string what, std::string why) const;

  TimelineEditor& editor;
  const Program& program;  ///< The opening, to whose library the gathering's cues refer.
  Gathering gathering;
  const social::GroupState& state;
  Interval span;             ///< On a live stage it may have no end.
  std::vector<Loans> loans;  ///< By person.

 private:
  roles::Trace& trace_;
  mutable std::map<std::pair<std::size_t, std::string_view>, Dice> dice_;
};

}  // namespace troupe::gatherings
