#pragma once

#include "compiler/screenplay/blocking.h"
#include "compiler/screenplay/fountain.h"

namespace troupe::screenplay {

/// What the paragraphs of one scene are read with.
struct SceneReading {
  const Lexicon& lexicon;
  Characters& characters;
  Blocking& blocking;
  Diagnostics& diagnostics;
};

/// Performs each clause of some action that can be, and warns of the others. In a parenthetical, it is the
/// speaker who acts.
void direct_action(const Text& action, Player* speaker, const SceneReading& reading);

/// Takes a character with the parentheticals and the dialogue that follow it.
void direct_speech(std::span<const Paragraph> speech, const SceneReading& reading);

/// Without what follows it in brackets.
std::string_view name_in_cue(std::string_view cue);

/// Whether a cue is the narrator's, who is no character.
bool is_narrators(std::string_view cue);

}  // namespace troupe::screenplay
