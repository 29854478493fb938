#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runtime/base/interval_index.h"
#include "runtime/base/result.h"
#include "runtime/sound/channels.h"
#include "runtime/speech/utterance.h"

namespace troupe {

inline constexpr int soundtrack_rate = 48'000;

/// The index of the sample at `time`, rounded up.
std::int64_t sample_at(Time time);

enum class SoundKind : std::uint8_t {
  speech,
  effect,
  music,  ///< It loops, fades in and out, and gives way to speech.
  foley,  ///< It is made at `soundtrack_rate`, and is not brought to the common loudness.
};

/// A sound in a performance. It is loaded only while it plays, so memory does not grow with length.
struct PlacedSound {
  Time start{};
  Time end{};  ///< A sound that is longer fades quickly to stop here.
  std::function<Result<Sound>()> load;
  SoundKind kind = SoundKind::speech;
  float room = 0;  ///< How much of it comes back from the walls: 0 in the open, and 1 in a room.
};

/// Mixes sounds at `soundtrack_rate`, each brought to the same loudness, with no clipping.
class Soundtrack {
 public:
  explicit Soundtrack(std::vector<PlacedSound> sounds, Channels channels = Channels::mono);

  Channels channels() const { return channels_; }

  /// Fills `samples` from sample `first` of each channel on. The result does not depend on how the track is
  /// divided into calls, or on their order; reading forward is quickest.
  Result<> read(std::int64_t first, std::span<float> samples);

 private:
  /// The track is made in fixed blocks, which is why the calls do not matter.
  Result<> make_block(std::int64_t block);

  /// Sums the sounds into the block, from sample `first` on, and lets go of all others.
  Result<> mix(std::int64_t first);

  void add_music(const PlacedSound& placed, const Sound& music, std::int64_t first);

  std::vector<PlacedSound> sounds_;  ///< In order of start.
  Channels channels_;
  std::vector<std::int64_t> latest_end_;  ///< The last sample of each sound and those before it.
  std::vector<Interval> talk_;            ///< In order, and with no short pause between them.
  std::map<std::size_t, Sound> loaded_;   ///< By index into `sounds_`, ready to add.
  std::optional<std::int64_t> block_;     ///< The block that the next two hold.
  std::vector<float> left_;   ///< Or the only channel. While sounds are summed, it is their middle,
  std::vector<float> right_;  ///< and this is their side.
};

}  // namespace troupe
