#pragma once

#include <future>
#include <list>

#include "runtime/speech/voices.h"

namespace troupe::live {

/// Synthesises the directors' lines beside them, so that they can go on deciding. One thread at a time may
/// use it.
class PreparedVoices final : public Voices {
 public:
  explicit PreparedVoices(const Voices& voices) : voices_(voices) {}

  /// Whether `time` would not have to wait. The first asking begins the work.
  bool is_ready(const SpeechRequest& request);

  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override;

 private:
  struct Line {
    SpeechRequest request;
    std::shared_future<Result<SpeechTiming>> timing;

    bool is_ready() const { return timing.wait_for(std::chrono::seconds()) != std::future_status::timeout; }
  };

  const Voices& voices_;
  std::list<Line> lines_;  ///< The latest, oldest first.
};

}  // namespace troupe::live
