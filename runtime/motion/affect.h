#pragma once

#include "runtime/motion/layer.h"
#include "runtime/program/program.h"
#include "runtime/social/nonverbal/scores.h"

namespace troupe {

/// What an expression says of the one who wears it, on the scales of an attitude.
struct Affect {
  std::string_view name;  ///< Of the library's expression that it is, or is most like.
  social::Scores scores;
  bool sobs = false;

  bool is_cold() const { return scores.immediacy < 0.4; }
  bool is_warm() const { return scores.immediacy > 0.6; }
};

std::span<const Affect> known_affects();

/// Null where no feeling has that name.
const Affect* affect_named(std::string_view name);

/// Null for a face that shows no feeling, such as a wink. A user's own expression is taken for the standard
/// emotion that it resembles.
const Affect* affect_of(const Expression& expression, const Library& library);

/// What an actor feels at one moment.
struct Feeling {
  social::Scores scores;
  float sobbing = 0;
  const Affect* strongest = nullptr;
  float strength = 0;  ///< Of the strongest, from 0 to 1.
};

/// An actor's feelings through time: its moods, and the emotions that rise from them. The body is slower
/// than the face, both to take one on and to let it go.
class AffectTrack {
 public:
  AffectTrack(const Actor& actor, const Library& library);

  bool empty() const { return spells_.empty(); }
  Feeling at(Time time) const;

 private:
  struct Spell {
    const Affect* affect;
    Fade fade;
    const Cue* cue;
  };

  std::vector<Spell> spells_;
  IntervalIndex index_;
};

}  // namespace troupe
