#pragma once

#include "compiler/draft/draft.h"
#include "runtime/program/script.h"

namespace troupe {

/// A script, and for each of its cues the draft that it came from.
struct LinkedScript {
  Script script;
  std::vector<ScriptPart> parts;
  std::vector<std::vector<DraftCue>> drafts;  ///< By actor and cue. Their cues have moved to the script.

  struct Moment {
    DraftMoment draft;
    Constraint constraint;
  };
  std::vector<Moment> moments;
  std::optional<Time> duration;
  Span duration_span;

  DraftCue& draft(CueId id) { return drafts[id.actor][id.cue]; }
  const DraftCue& draft(CueId id) const { return drafts[id.actor][id.cue]; }
  const Cue& cue(CueId id) const { return cue_of(script.program, id); }

  /// How messages name a cue: `the walk 'approach'`, or `the gesture wave`.
  std::string name(CueId id) const;

  /// Shows what a cue is timed by, and what that is timed by in turn, for the nearest few links.
  void note_chain(CueId id, Diagnostic& diagnostic) const;
};

/// Turns `autosynch`, `autoafter` and references into constraints. A cue whose reference is wrong is
/// reported and marked broken.
LinkedScript link(Draft draft, Diagnostics& diagnostics);

}  // namespace troupe
