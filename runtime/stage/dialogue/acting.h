#pragma once

#include "runtime/stage/dialogue/participant.h"

/// The directors of a conversation. Each adds one actor's cues, from random streams of its own.
namespace troupe::dialogue {

/// The face between the author's own: an emotion that ebbs, reactions to others' lines, and friendliness.
/// It goes first, as the others act on what it makes the actor feel.
void direct_faces(Participant& participant);

/// Gestures, beats and movements of the head and brows, on the words of the actor's own lines.
void direct_speaking(Participant& participant);

/// Nods at others' lines, and the small movements with which a listener follows them.
void direct_listening(Participant& participant);

/// Where a standing actor's hands rest.
void direct_resting(Participant& participant);

/// Where the actor looks. Gaze is chosen without regard to the other directors' cues, and they ignore it.
void direct_gaze(Participant& participant);

}  // namespace troupe::dialogue
