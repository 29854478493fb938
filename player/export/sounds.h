#pragma once

#include "player/export/reel.h"
#include "runtime/sound/soundtrack.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Whether a cue is a speech that has a sound.
bool is_audible(const Cue& cue);

/// The sound of such a cue. It refers to `files` and `voices`, but not to the program.
PlacedSound sound_of(const Cue& cue, const Library& library, const FileSystem& files, const Voices& voices);

/// Those of all the audible cues, with the program's music and sounds, likewise.
std::vector<PlacedSound> sounds_of(const Program& program, const FileSystem& files, const Voices& voices);

/// A scene or a film is heard in stereo from where its camera is, with its footsteps and doors. It refers to
/// the reel.
Soundtrack soundtrack_of(const Reel& reel);

}  // namespace troupe
