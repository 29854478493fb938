#pragma once

#include <span>

#include "runtime/speech/pitch_tracking.h"

namespace troupe {

/// A sample of a sound, and the one at which it is to be heard. Time runs evenly between two such points.
struct WarpPoint {
  std::int64_t from = 0;
  std::int64_t to = 0;
};

/// Changes the timing and the melody of speech, and leaves its timbre: pitch-synchronous overlap-add. `own`
/// is the sound's pitch, and `wanted` has as many frames. `warp` runs forward from {0, 0} to the ends of both
/// sounds.
Sound resynthesise(const Sound& sound, const PitchTrack& own, const PitchTrack& wanted,
                   std::span<const WarpPoint> warp);

}  // namespace troupe
