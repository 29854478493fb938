#pragma once

#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/attendees.h"
#include "runtime/stage/gaze_model.h"

/// One person of a gathering, whose activities the `play_` functions below turn into cues.
namespace troupe::gatherings {

/// What a person's body language carries from one activity into the next.
struct BodyMemory {
  std::map<std::size_t, Time> shown_at;  ///< By display.
  Time hands_until{};
  Time head_until{};
  Time face_until{};
  Time posture_until{};
  Time last_end{};
  int streak = 0;
  bool has_listened = false;
  /// While speaking, and otherwise. A shortfall of looking is made up for in a later activity of the kind.
  std::array<ContactBalance, 2> contact = {ContactBalance(std::chrono::milliseconds(1500)),
                                           ContactBalance(std::chrono::milliseconds(1500))};
  std::size_t next_partner = 0;
};

struct Performer {
  const Actor& actor() const { return attendees.actor(person); }
  const social::Style& style() const { return attendees.style(person); }
  /// Those that are to be played.
  std::span<const Activity> played() const { return activities.first(std::min(count, activities.size())); }
  const Presence& presence(std::size_t of) const { return cast[attendees.actor_index(of)]; }
  float dial(Automatic kind) const { return actor().manner.dials[kind]; }
  /// Where another person is then: +X to the left, +Z ahead.
  Vector3 sight_of(std::size_t other, Time time) const {
    return seen_from(presence(person).ground.place_at(time), presence(other).eyes_at(time));
  }

  const Attendees& attendees;
  std::span<const Presence> cast;
  Log& log;
  std::size_t person;
  BodyMemory& memory;
  dialogue::Commitments written;
  dialogue::Spans walking;
  std::span<const Activity> activities;
  std::size_t count = SIZE_MAX;  ///< The rest only tell what comes after.
  dialogue::Spans making_faces;  ///< While a display has the face.
  std::vector<Cue> cues;
};

/// The pause before a small movement, which is longer for a relaxed person. `multiple` is 2 for a look and up
/// to 10 for a gesture. The formula is from the thesis that docs/gatherings.md follows.
inline Time pause_of(int multiple, const social::Scores& scores, Dice& dice) {
  return from_seconds(multiple * 0.4 * (1 + 2.5 * (scores.relaxation + dice.roll())));
}

/// Gestures, postures and faces from the catalogue, by the equilibrium model.
void play_displays(Performer& performer);
/// The posture and the face of each activity's scores. It comes after the displays.
void play_bearing(Performer& performer);
void play_observation(Performer& performer);

/// Whether two activities' scores differ so little that one bearing does for both.
bool share_a_bearing(const Activity& one, const Activity& other);

/// The facts against which the conditions of the catalogue's displays are tested.
social::Situation situation_of(const Gathering& gathering, const social::Group& group, std::size_t person,
                               const Activity& activity);

}  // namespace troupe::gatherings
