#pragma once

#include <span>

#include "runtime/base/result.h"
#include "runtime/sound/channels.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// Gathers what a decoder gives into one sound at one rate, within the limits of a recording.
class Downmix {
 public:
  explicit Downmix(Channels kept) : kept_(kept) {}

  /// `block` holds whole frames. The rate and the channels may change, as where two files were joined.
  Result<> add(std::span<const float> block, int channels, int rate);

  /// At the highest rate that any part has.
  Result<Sound> finish();

 private:
  /// How one channel has lately gone with the sum of those before it.
  struct Polarity {
    double product = 0;
    double own_power = 0;
    double others_power = 0;
    float sign = 1;
  };

  void add_channel(std::span<const float> block, std::size_t channel, std::span<float> sum);

  Channels kept_;
  std::vector<Sound> parts_;
  std::vector<Polarity> polarities_;  ///< By channel.
  double seconds_ = 0;
  int highest_rate_ = 0;
};

}  // namespace troupe
