#pragma once

#include <set>

#include "runtime/camera/turns.h"
#include "runtime/program/shots.h"

namespace troupe {

struct Editing {
  Time shortest = from_seconds(1.5);
  Time establishing = from_seconds(2.5);
  Time longest_establishing = from_seconds(4.5);  ///< A first line that ends by then stays in the wide shot.
  Time long_speech = from_seconds(4.5);           ///< Is cut at its next pause, if enough of it is left.
  Time left_of_speech = from_seconds(2.5);
  Time silence = from_seconds(2.5);   ///< A longer one goes to the wide shot.
  Time glimpsed = from_seconds(0.7);  ///< Each speaker is seen this long from closer than wide.
  Time reaction = from_seconds(0.5);
  Time overlap = from_seconds(0.15);       ///< A shorter one is only a quick answer.
  Time around_action = from_seconds(0.4);  ///< The wider shot is there before it, and stays after it.
  Time after_business =
      from_seconds(0.1);            ///< The next speaker may have the picture this long before its end.
  Time held_gap = from_seconds(1);  ///< A written shot is held through a shorter gap before the next.
};

inline constexpr Editing editing;

/// What must be seen for a while. A wide shot holds everyone.
struct Need {
  Interval span;
  ShotKind kind = ShotKind::wide;
  std::set<Id<Actor>> on;
  bool is_owed = false;  ///< To a speaker who would otherwise be seen only in wide shots.
  bool is_to_camera = false;
  bool is_business = false;
};

inline Time length_of(const Interval& span) { return span.end - span.start; }

/// All that the lines and the actions of a scene ask of the camera, which may overlap. The speakers who are
/// `owed` must be seen from near.
std::vector<Need> needs_of(const Program& program, const Attendance& attendance,
                           const std::vector<SpokenTurn>& turns, const std::set<Id<Actor>>& owed);

}  // namespace troupe
