#pragma once

#include "player/export/request.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {

/// The frames of a performance that go into one output. Frame k of the performance shows time k / rate.
struct Take {
  const Performance& performance;
  const RenderRequest& request;
  const std::vector<PlacedSound>& sounds;
  FrameRate rate;
  std::int64_t first_frame = 0;
  std::int64_t frames = 0;
  std::size_t actor = 0;     ///< For a format that holds one, and for the camera to follow.
  bool singled_out = false;  ///< Whether that actor was asked for, by `--actor` or by `{actor}`.

  /// Of the take's own frame, counted from 0.
  Time time_of(std::int64_t frame) const { return rate.time_of(first_frame + frame); }
};

}  // namespace troupe
