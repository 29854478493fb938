#pragma once

#include <map>

#include "runtime/motion/mood.h"

namespace troupe {

/// How strongly one actor feels, from calm (0) to 1. It reads the written expressions and moods, and the
/// acts of lines. The program must outlive it.
class Feelings {
 public:
  Feelings(const Actor& actor, const Library& library);

  float in_speech(const Cue& cue) const;

 private:
  const Library& library_;
  std::vector<MoodSpell> moods_;
  std::multimap<Time, float> shown_;  ///< Each written expression, by when it is at its height.
};

}  // namespace troupe
