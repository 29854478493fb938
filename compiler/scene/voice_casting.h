#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/scene/cast_files.h"

namespace troupe {

/// Those who name a voice have it. Each of the others has the one that its id leads to or, where somebody
/// else has that, the next that is free. The order of the actors plays no part. Those of `casts` share theirs
/// out first, whether or not they are in the scene, so that they keep them from one scene to the next.
void give_voices(const XmlElement& scene, const CastFiles& casts, Lowering& lowering);

struct CastVoice {
  std::string voice;
  std::optional<std::size_t> rank;  ///< Among those that suit one who names none.
  std::string name;                 ///< For subtitles.
};

using CastVoices = std::map<std::string, CastVoice>;

/// The voice of each of a shared cast, by id.
CastVoices voices_in(const CastFiles& casts, const std::string& language, const VoiceSettings& settings);

}  // namespace troupe
