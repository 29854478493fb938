#pragma once

#include "runtime/camera/shot_analysis.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Where a set lets a camera stand. A built-in set is closed all round, so from inside it no edge shows.
class SetWalls {
 public:
  explicit SetWalls(const ShotAnalysis& analysis);

  /// Whether the set may be seen from any side. A user's may be open toward +Z.
  bool surround() const { return surround_; }

  /// How many times `step` a camera can go from the subjects and stay inside, wherever it follows them.
  float room_along(const Vector3& step) const;

 private:
  bool surround_;
  std::vector<Wall> walls_;  ///< Each is relative to the subjects, at their nearest to that wall.
};

}  // namespace troupe
