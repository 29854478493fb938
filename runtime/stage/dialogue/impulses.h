#pragma once

#include "runtime/stage/dialogue/participant.h"

namespace troupe::dialogue {

/// A speaker's wish to move on a word.
struct Impulse {
  const Line* line;
  const Word* word;
  const DialogueRule* rule;
  float urge;  ///< The stronger of two that are too close is made.
  std::string reason;
};

/// The strongest of an actor's impulses that leave each other room, in the order of time.
std::vector<Impulse> impulses_of(const Participant& participant);

}  // namespace troupe::dialogue
