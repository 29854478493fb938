#pragma once

#include "runtime/program/script.h"

namespace troupe {

/// Why a walk, a touch or the handling of a prop cannot be made as it was asked.
struct Hindrance {
  enum class Kind : std::uint8_t {
    no_way,             ///< `what` is the actor who is in the way, if anyone is.
    goal_in_furniture,  ///< `what` is the furniture.
    through_furniture,
    through_actor,  ///< `what` is the other actor, as for the next two.
    gives_way,      ///< A path of control points would have gone through, and has been changed.
    clip_through_actor,
    seat_taken,  ///< `what` is the actor who sits there, and `prop` a seat that is free.
    out_of_reach,
    moves_away,  ///< `what` is the actor who is not in place for a touch.
    not_holding,
    other_hand,       ///< The prop is in the giver's other hand.
    hand_full,        ///< `what` is the actor, and `prop` what is in the hand.
    hand_busy,        ///< `what` is the actor, who is in another touch.
    hands_full,       ///< Of the cue's actor. `what` has been held longer, and `prop` is the other thing.
    held_by_another,  ///< `what` is the holder.
    no_room,          ///< To put the prop down, or to lie; `what` is where.
    seat_laden,       ///< `prop` lies on the seat that is walked to.
    shut_away,        ///< `what` is the container, which is not open.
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
