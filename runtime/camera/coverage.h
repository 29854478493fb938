#pragma once

#include "runtime/program/program.h"
#include "runtime/program/shots.h"

namespace troupe {

/// Two actors who talk to each other. The camera keeps to one side of the line through them.
using TalkLine = std::pair<Id<Actor>, Id<Actor>>;

/// One stretch of the film between two cuts.
struct Setup {
  Interval span;
  Shot shot;  ///< Names its subjects, unless it is wide on everyone or free. Its own times are not used.
  bool is_automatic = false;
  std::optional<Id<Actor>> partner;  ///< Whom a lone subject is turned to.
  std::vector<TalkLine> lines;
  bool tracks = false;  ///< A wide shot that goes with its subjects, and holds others only while they act.
  bool is_on_business = false;  ///< It is there only for what is done with a prop or by a touch.
  bool establishes = false;     ///< A wide shot that also shows what kind of place this is.
};

/// Cuts a scene: its own shots, and between them the coverage of its dialogue. The setups follow one another
/// from zero to the end. Gaze that a director chose plays no part.
std::vector<Setup> setups_of(const Program& program, const Shots& shots);

}  // namespace troupe
