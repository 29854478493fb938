#pragma once

#include <span>
#include <vector>

namespace troupe {

/// The resonances of one speaker's vowel, found by linear prediction, through which other sounds can be
/// passed.
class VocalTract {
 public:
  /// Takes the loudest part of `speech` for the vowel. `rate` is in samples per second.
  VocalTract(std::span<const float> speech, int rate);

  /// The root of the mean square of the vowel.
  float level() const { return level_; }

  /// Each is as loud as that vowel. One takes the pulses of the vocal folds, and the other noise.
  std::vector<float> voiced(std::vector<float> pulses) const;
  std::vector<float> whispered(std::vector<float> noise) const;

 private:
  /// `bass` is from 0, which leaves the sound thin, to nearly 1, which gives it the weight of a voice.
  std::vector<float> resonated(std::vector<float> source, float bass) const;

  std::vector<double> predictor_;  ///< How much each of the last samples adds to the next.
  float level_ = 0;
};

}  // namespace troupe
