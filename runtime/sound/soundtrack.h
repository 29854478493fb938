#pragma once

#include <functional>
#include <map>
#include <optional>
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

 private:
  /// The track is made in fixed blocks, which is why the calls do not matter.
  Result<> make_block(std::int64_t block);

  /// Sums the sounds into `samples`, from sample `first` on, and lets go of all others.
  Result<> mix(std::int64_t first, std::span<float> samples);

  std::vector<PlacedSound> sounds_;                   ///< In order of start.
  std::vector<std::int64_t> latest_end_;              ///< The last sample of each sound and those before it.
  std::map<std::size_t, std::vector<float>> loaded_;  ///< By index into `sounds_`, ready to add.
  std::optional<std::int64_t> block_;                 ///< The block that `block_samples_` holds.
  std::vector<float> block_samples_;
};

}  // namespace troupe
