#pragma once

#include <map>

#include "runtime/speech/utterance.h"

namespace troupe {

struct Program;

/// The lengths that make variants of one scene keep the same time, where they give a line to different
/// voices.
class MatchedSpeech {
 public:
  /// Takes note of one variant's lines.
  void add(const Program& variant);

  /// Whether no line has been given to two voices.
  bool empty() const { return !is_needed_; }

  /// The mean of the voices' own lengths. None for a line that has one voice.
  std::optional<Time> length_of(const std::string& actor, const SpeechRequest& request) const;

 private:
  struct Line {
    SpeechRequest wording;                                  ///< Without the voice.
    std::map<std::pair<std::string, float>, Time> lengths;  ///< By voice and pitch.
  };

  std::multimap<std::pair<std::string, std::string>, Line> lines_;  ///< By actor and text.
  bool is_needed_ = false;
};

}  // namespace troupe
