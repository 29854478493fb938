#pragma once

#include "runtime/program/program.h"
#include "runtime/sound/soundtrack.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Whether a cue is a speech that has a sound.
bool is_audible(const Cue& cue);

/// The sound of such a cue. It refers to `files` and `voices`, but not to the program.
PlacedSound sound_of(const Cue& cue, const Library& library, const FileSystem& files, const Voices& voices);

/// Those of all the audible cues, likewise.
std::vector<PlacedSound> sounds_of(const Program& program, const FileSystem& files, const Voices& voices);

}  // namespace troupe
