#pragma once

#include <memory>
#include <span>

#include "runtime/speech/installed_voices.h"
#include "runtime/speech/synthesis.h"

namespace troupe {

class SpeechEngine {
 public:
  virtual ~SpeechEngine() = default;

  /// Follows the tokens' pace and pitch. A basic engine is asked only once.
  virtual Result<Synthesis> synthesise(const VoiceQuestion& question) = 0;
};

/// Each engine's file defines its own.
template <VoiceEngine Engine>
std::unique_ptr<SpeechEngine> open_engine(const InstalledVoices& installed);

/// The mark that stands for a boundary, or nothing.
std::string_view mark_of(Boundary boundary);

/// The tokens with their marks, and one space after each.
std::string engine_text(std::span<const PromptToken> tokens, const Language& language);

void append_samples(std::span<const float> samples, Synthesis& synthesis);

}  // namespace troupe
