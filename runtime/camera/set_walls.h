#pragma once

#include "runtime/camera/shot_analysis.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Where a set lets a camera stand. A built-in set is closed all round, so from inside it no edge shows.
class SetWalls {
 public:
  explicit SetWalls(const ShotAnalysis& analysis);

  /// Whether the set may be seen from any side. A model may be open toward +Z.
  bool surround() const { return surround_; }

  /// Whether a camera may look in through a wall, which is then not drawn. A model's room may be too small
  /// for a camera, as no built-in one is.
  bool are_removable() const { return are_removable_; }

  /// How many times `step` a camera can go from the subjects and stay inside, wherever it follows them.
  float room_along(const Vector3& step) const;

 private:
  bool surround_ = true;
  bool are_removable_ = false;
  std::vector<Wall> walls_;  ///< Each is relative to the subjects, at their nearest to that wall.
};

}  // namespace troupe
