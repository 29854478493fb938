#pragma once

#include "runtime/speech/voices.h"
#include "runtime/stage/gatherings/attendees.h"

namespace troupe::gatherings {

/// Finds what people say: phrases where they have voices, and else only the moving of lips.
class Talk {
 public:
  /// With no `voices`, all are silent.
  Talk(const Attendees& attendees, const Voices* voices);

  SpeechAction speech_for(std::size_t speaker, social::Category category,
                          std::span<const std::size_t> hearers);

  /// The first failure of a voice.
  const Result<>& status() const { return status_; }

 private:
  std::optional<std::string> phrase_for(std::size_t speaker, social::Category category,
                                        std::span<const std::size_t> hearers);

  const Attendees& attendees_;
  const Voices* voices_;
  std::vector<Dice> dice_;
  std::vector<int> uses_;  ///< By phrase.
  Result<> status_;
};

}  // namespace troupe::gatherings
