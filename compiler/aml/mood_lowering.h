#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Gives each `<Actor>` with a `mood` that mood from the start. It comes before all other cues.
void lower_opening_moods(const XmlElement& scene, Lowering& lowering);

/// A copy of a line for one who is in the mood that a `<Mood>` gives. Speech is synthesised before any cue
/// has a time, so it is the order of writing that tells which mood is heard.
XmlElement said_in_mood(const XmlElement& line, const XmlElement& mood);

/// The mood that is heard in a speech of the present actor: that of `said_in_mood`, or else the one that the
/// actor starts with.
std::optional<SpokenEmotion> mood_heard_in(const XmlElement& speech, const Lowering& lowering);

/// Gives the walks among `cues` the style of the mood in which their action is written, unless it names one.
void walk_in_mood(const XmlElement& action, std::span<DraftCue> cues, const Lowering& lowering);

}  // namespace troupe
