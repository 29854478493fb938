#pragma once

#include "compiler/bml/repertoire.h"

namespace troupe {

/// A walk, a sitting down or a standing up, from a known place.
class Trip {
 public:
  /// Starts where the repertoire's actor is, and moves it on to where the trip ends.
  Trip(Action action, Repertoire& repertoire);

  Time usual_length() const { return usual_length_; }

  /// At the lowest speed that arrives within `length`. Steps are whole, so it may arrive early.
  std::pair<Action, Time> fitted(Time length) const;

 private:
  std::pair<Time, Placement> rehearse(const Action& action) const;

  const Lowering* lowering_;
  Action action_;
  Placement from_;
  bool seated_;
  Time usual_length_{};
};

}  // namespace troupe
