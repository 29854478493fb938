#pragma once

#include <memory>

#include "runtime/base/disk_cache.h"
#include "runtime/speech/installed_voices.h"
#include "runtime/speech/synthesis.h"
#include "runtime/speech/voice_workers.h"

namespace troupe {

/// Speaks through `troupe-voice`.
class SynthesisedVoices final : public Voices {
 public:
  SynthesisedVoices(Path voice_program, const std::optional<CacheSettings>& cache,
                    InstalledVoices installed = {});

  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override;

 private:
  Result<Utterance> perform(const Prompt& prompt, SpeechNeed need, const std::stop_token& stop) const;
  Result<std::string> ask(const Voice& voice, std::string_view question, const std::stop_token& stop) const;

  Path voice_program_;
  InstalledVoices installed_;
  std::shared_ptr<VoiceWorkers> workers_;
  std::shared_ptr<DiskCache> cache_;
  std::string program_hash_;  ///< Stands for the versions of the engines, and of the way they are driven.
};

}  // namespace troupe
