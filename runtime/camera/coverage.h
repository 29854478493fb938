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
  bool tracks = false;          ///< It goes with its subjects. A wide one holds others only while they act.
  bool is_on_business = false;  ///< It is there for what is done with a prop or by a touch.
  bool establishes = false;     ///< A wide shot that also shows what kind of place this is.
  bool is_tight = false;        ///< From the waist or the chest, and not from the hips.
  bool needs_hands = false;     ///< What they do was written, so they are never let go.
  std::optional<Time> insert;   ///< The moment for which a prop alone fills the picture.
  /// Those who look into the lens. It then stands in one place for pictures of every shape.
  std::vector<Id<Actor>> lookers;
};

/// Cuts a scene: its own shots, and between them the coverage of its dialogue. The setups follow one another
/// from zero to the end. Gaze that a director chose plays no part.
std::vector<Setup> setups_of(const Program& program, const Shots& shots);

}  // namespace troupe
