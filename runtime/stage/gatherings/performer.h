#pragma once

#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/floor_plan.h"

/// One person of a gathering, whose planned activities the `play_` functions below turn into cues.
namespace troupe::gatherings {

struct Performer {
  const Actor& actor() const { return attendees.actor(person); }
  const social::Style& style() const { return attendees.style(person); }
  const std::vector<Activity>& activities() const { return log.activities[person]; }
  const Presence& presence(std::size_t of) const { return floor.presence(attendees.actor_index(of)); }
  float dial(Automatic kind) const { return actor().manner.dials[kind]; }

  /// Where another person is then: +X to the left, +Z ahead.
  Vector3 sight_of(std::size_t other, Time time) const {
    return seen_from(presence(person).ground.place_at(time), presence(other).eyes_at(time));
  }

  const Attendees& attendees;
  const FloorPlan& floor;
  Log& log;
  std::size_t person;
  dialogue::Commitments written;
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

/// The posture and the face of each activity's scores, and its speech. It comes after the displays.
void play_bearing(Performer& performer);

void play_observation(Performer& performer);

/// The facts against which the conditions of the catalogue's displays are tested.
social::Situation situation_of(const Attendees& attendees, std::size_t person, const Activity& activity);

}  // namespace troupe::gatherings
