#pragma once

#include "runtime/program/script.h"

namespace troupe {

/// Why a walk, a touch or the handling of a prop cannot be made as it was asked.
struct Hindrance {
  enum class Kind : std::uint8_t {
    no_way,
    goal_in_furniture,  ///< `what` is the furniture.
    through_furniture,
    through_actor,  ///< `what` is the other actor, as for the next two.
    gives_way,      ///< A path of control points would have gone through, and has been changed.
    clip_through_actor,
    seat_taken,  ///< `what` is the actor who sits there.
    out_of_reach,
    moves_away,  ///< `what` is the actor who is not in place for a touch.
    not_holding,
    other_hand,       ///< The prop is in the giver's other hand.
    hand_full,        ///< `what` is the actor, and `prop` what is in the hand.
    hand_busy,        ///< `what` is the actor, who is in another touch.
    hands_full,       ///< Both are; `what` and `prop` are the things in them.
    held_by_another,  ///< `what` is the holder.
    no_room,          ///< To put the prop down, or to lie; `what` is where.
    not_present,      ///< `what` is the actor, as for the next.
    already_present,
  };

  Kind kind;
  CueId cue;
  std::string what;
  Time time{};
  std::string prop;
  std::optional<CueId> rival;  ///< The other touch.
};

}  // namespace troupe
