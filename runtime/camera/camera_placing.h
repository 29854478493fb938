#pragma once

#include "runtime/camera/camera.h"
#include "runtime/camera/coverage.h"
#include "runtime/camera/stand_ins.h"

namespace troupe {

/// The camera of one setup.
struct PlacedCamera {
  Camera camera;
  std::vector<Id<Actor>> follows;       ///< If any, `camera` is relative to these actors' position.
  const Prop* followed_prop = nullptr;  ///< Or else to that of this prop of the stand-ins.
  bool only_pans = false;               ///< Its target follows them, and its eye stays in the world.
  bool has_low_faces = false;           ///< A face lies where subtitles usually go, and none at the top.

  Camera at(const StandIns& stand_ins, Time time) const;
};

/// The shape for which a lens that is looked into is placed, so that poses suit pictures of every shape.
inline constexpr float usual_aspect = 16.0F / 9;

/// Finds where a camera sees a setup's subjects best through all its span: from inside the set, on one side
/// of the line between the speakers, with nothing in the way of a face.
PlacedCamera place_camera(const Setup& setup, const StandIns& stand_ins, float aspect);

}  // namespace troupe
