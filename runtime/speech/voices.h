#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// Turns text into sound and timing. The same request always gives the same utterance, and several
/// threads may speak at once.
class Voices {
 public:
  virtual ~Voices() = default;

  /// Text that the voice cannot speak is an input error; a synthesiser that will not run is the machine's.
  virtual Result<Utterance> speak(const SpeechRequest& request) const = 0;

  /// Voices that are slow give up, with an error, as soon as a stop is requested.
  virtual Result<Utterance> speak_until(const SpeechRequest& request, const std::stop_token& /*stop*/) const {
    return speak(request);
  }
};

/// Other voices, for work that may be called off.
class StoppableVoices final : public Voices {
 public:
  StoppableVoices(const Voices& voices, std::stop_token stop) : voices_(voices), stop_(std::move(stop)) {}

  Result<Utterance> speak(const SpeechRequest& request) const override { return speak_until(request, stop_); }
  Result<Utterance> speak_until(const SpeechRequest& request, const std::stop_token& stop) const override {
    return voices_.speak_until(request, stop);
  }

 private:
  const Voices& voices_;
  std::stop_token stop_;
};

/// Guesses the timing from the text alone, and gives no sound: for quick checks.
class EstimatedVoices final : public Voices {
 public:
  Result<Utterance> speak(const SpeechRequest& request) const override;
};

enum class VoiceKind { woman, man, child };

/// The voice for an author's `voice` and `lang`, in any letter case; either may be empty. With no
/// `voice`, one of `kind` that speaks the language (English by default). Starts no process.
/// Ranks from 0 give different voices of that kind, until those run out and come round again.
Result<std::string> choose_voice(std::string_view voice, std::string_view language, VoiceKind kind,
                                 std::size_t rank = 0);

inline constexpr std::size_t most_distinct_voices = 8;

/// Whether an author's `voice` asks only for a woman's, a man's or a child's.
bool is_voice_kind(std::string_view voice);

struct VoiceEntry {
  std::string name;
  std::string description;
};

/// The voices that `choose_voice` accepts by name, for `troupe list`.
std::vector<VoiceEntry> list_voices();

}  // namespace troupe
