#pragma once

#include <stop_token>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// A natural voice gives the timing alone for a small part of what the sound costs.
enum class SpeechNeed : std::uint8_t { timing, sound };

/// Turns text into sound and timing. The same request always gives the same utterance, and several
/// threads may speak at once.
class Voices {
 public:
  virtual ~Voices() = default;

  /// Text that the voice cannot speak is an input error; a synthesiser that will not run is the machine's.
  /// Voices that are slow give up, with an error, as soon as a stop is requested.
  virtual Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                                  const std::stop_token& stop) const = 0;

  Result<Utterance> speak(const SpeechRequest& request) const {
    return utter(request, SpeechNeed::sound, {});
  }

  /// The timing that `speak` gives.
  Result<SpeechTiming> time(const SpeechRequest& request) const {
    Result<Utterance> utterance = utter(request, SpeechNeed::timing, {});
    return utterance ? Result<SpeechTiming>(std::move(utterance->timing)) : utterance.error();
  }
};

/// Other voices, for a live stage. Work may be called off, and with `least` as `sound`, a speech's sound is
/// ready by the time that it is timed.
class StoppableVoices final : public Voices {
 public:
  StoppableVoices(const Voices& voices, std::stop_token stop, SpeechNeed least = SpeechNeed::timing)
      : voices_(voices), stop_(std::move(stop)), least_(least) {}

  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override {
    return voices_.utter(request, std::max(need, least_), stop.stop_possible() ? stop : stop_);
  }

 private:
  const Voices& voices_;
  std::stop_token stop_;
  SpeechNeed least_;
};

/// Guesses the timing from the text alone, and gives no sound: for quick checks.
class EstimatedVoices final : public Voices {
 public:
  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override;
};

}  // namespace troupe
