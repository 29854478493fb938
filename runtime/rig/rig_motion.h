#pragma once

#include <functional>

#include "runtime/base/time.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// One expression through a clip.
struct ExpressionTrack {
  std::string name;
  std::function<float(std::size_t)> weight_at;  ///< By frame, from 0 to 1.
};

/// Motion on another program's skeleton.
struct RigMotion {
  static constexpr std::size_t most_frames = 432'000;

  Rig rig;
  FrameRate rate;
  std::size_t frames = 0;                                  ///< At least one.
  std::function<void(std::size_t, NodeFrames&)> frame_at;  ///< Replaces the frames of all nodes.
  std::optional<Vector3> up;                               ///< Where the format says.
  std::vector<float>
      spins;  ///< Radians turned about +Y on the way to each frame, where that passes half a turn.
  bool moves_bones = true;
  std::vector<ExpressionTrack> expressions;
  std::function<Vector3(std::size_t)> gaze_at;  ///< Within a head that faces +Z. Empty where none is given.
};

}  // namespace troupe
