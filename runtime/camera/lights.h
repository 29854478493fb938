#pragma once

#include "runtime/camera/view.h"
#include "runtime/program/structure.h"

namespace troupe {

/// The light on people. Amounts are linear, and directions are unit vectors.
struct PeopleLight {
  Vector3 sky, bounce;
  Vector3 key, to_key;
  Vector3 fill, to_fill;
  Vector3 rim, to_rim;
  Vector3 eyes;  ///< Their whites and irises are lit evenly, by this much.
};

/// All the light of a frame but its lamps.
struct Lights {
  /// With no lighting, it is the studio's by day, which turns with the camera.
  Lights(const std::optional<Lighting>& lighting, const View& view);

  bool is_studio;
  Lighting set;
  std::optional<Colour> background;  ///< In place of the studio's floor and sky.

  /// The set's light, of whose ambient part a share comes from beside the camera, as on a film set. That
  /// gives faces their form from any side, and is raised where they would be dim or blue.
  PeopleLight people;
};

}  // namespace troupe
