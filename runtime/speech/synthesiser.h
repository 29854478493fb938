#pragma once

#include <memory>

#include "runtime/speech/speech_cache.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Speaks with Flite and eSpeak NG, through one `troupe-voice` process for each utterance.
class SynthesisedVoices final : public Voices {
 public:
  SynthesisedVoices(Path voice_program, const std::optional<SpeechCacheSettings>& cache);

  Result<Utterance> speak(const SpeechRequest& request) const override { return speak_until(request, {}); }
  Result<Utterance> speak_until(const SpeechRequest& request, const std::stop_token& stop) const override;

 private:
  Path voice_program_;
  std::shared_ptr<SpeechCache> cache_;
  std::string program_hash_;  ///< Stands for the versions of the engines, and of the way they are driven.
};

}  // namespace troupe
