#pragma once

#include "runtime/camera/attendance.h"

namespace troupe {

/// One speech, as the camera sees it.
struct SpokenTurn {
  Interval span;
  Time cut{};         ///< When the picture would go to the speaker: just before the first word.
  Id<Actor> speaker;  ///< For a voice from off the stage, the one who hears it.
  std::optional<Id<Actor>> partner;  ///< The listener, or of several the one who speaks before or after.
  std::vector<Id<Actor>> hearers;    ///< Those in view to whom it is said.
  bool is_to_camera = false;
  bool is_voice_off = false;
  bool is_automatic = false;
  bool is_private = false;      ///< Nobody stands by but the one who hears it.
  bool changes_circle = false;  ///< With it the camera leaves one conversation for another.
  float feeling = 0;            ///< From calm (0) to 1.
  std::vector<Time> pauses;     ///< Where a long speech may be cut: between its sentences and clauses.
};

/// In order of start. A narrator's are left out, as are those from off the stage that several hear. Where
/// people talk in several circles of their own accord, one circle is followed at a time.
std::vector<SpokenTurn> spoken_turns(const Program& program, const Attendance& attendance);

/// The turns that are under way within `span`.
std::vector<const SpokenTurn*> turns_within(const std::vector<SpokenTurn>& turns, const Interval& span);

/// Whom an actor talks with most within `span`; failing that, the nearest, if anyone is in view.
std::optional<Id<Actor>> partner_within(const Attendance& attendance, const std::vector<SpokenTurn>& turns,
                                        Id<Actor> actor, const Interval& span);

}  // namespace troupe
