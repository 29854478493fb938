#pragma once

#include <optional>

#include "runtime/base/file_system.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Speaks with Flite and eSpeak NG, through one `troupe-voice` process for each utterance.
class SynthesisedVoices final : public Voices {
 public:
  /// Utterances are kept under `cache_folder`, if there is one. A cache that is damaged or cannot be
  /// written costs only time.
  SynthesisedVoices(Path voice_program, std::optional<Path> cache_folder);

  Result<Utterance> speak(const SpeechRequest& request) const override;

 private:
  Path voice_program_;
  std::optional<Path> cache_folder_;
  std::string program_hash_;  ///< Stands for the versions of the engines, and of the way they are driven.
};

/// `$TROUPE_CACHE_DIR`, else `$XDG_CACHE_HOME/troupe`, else `~/.cache/troupe`.
std::optional<Path> default_speech_cache();

}  // namespace troupe
