#pragma once

#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/pose.h"

namespace troupe {

/// A smooth way through poses, which never overshoots one. Joints turn, so hands travel on arcs.
struct KeyCurve {
  struct Key {
    Time time;
    const BodyPose* pose;  ///< Null stands for whatever lies beneath.
  };

  std::vector<Key> keys;  ///< Two or more, at rising times.
  float flow = 1;         ///< 0 halts at every key; 1 passes through at speed.

  /// Sets the parameters of `mask`.
  void sample(Time time, const BodyMask& mask, const BodyPose& beneath, BodyPose& pose) const;
};

}  // namespace troupe
