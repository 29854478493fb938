#pragma once

#include "runtime/program/cue.h"

/// The looks that a dialogue adds so that nobody talks with the back turned. They stand on tracks of these
/// names, and are kept only where they turn the feet.
namespace troupe {

/// After an errand or pointing. It turns the feet sooner than another look does.
inline constexpr std::string_view turning_back_track = "turning back";

/// For a line whose addressee may be behind the speaker.
inline constexpr std::string_view turning_round_track = "turning round";

inline bool is_implied_turn(const Cue& cue) {
  return std::holds_alternative<GazeAction>(cue.action) &&
         (cue.track == turning_back_track || cue.track == turning_round_track);
}

}  // namespace troupe
