#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

inline constexpr int soundtrack_rate = 48'000;

/// The index of the sample at `time`, rounded up.
std::int64_t sample_at(Time time);

/// A sound in a performance. It is loaded only while it plays, so memory does not grow with length.
struct PlacedSound {
  Time start{};
  Time end{};  ///< A sound that is longer fades quickly to stop here.
  std::function<Result<Sound>()> load;
};

/// Mixes sounds into one channel at `soundtrack_rate`, each brought to the same loudness, with no clipping.
class Soundtrack {
 public:
  explicit Soundtrack(std::vector<PlacedSound> sounds);

  /// Fills `samples` from sample `first` on. The result does not depend on how the track is divided into
  /// calls, or on their order; reading forward is quickest.
  Result<> read(std::int64_t first, std::span<float> samples);
};

}  // namespace troupe
