#pragma once

#include "runtime/program/shots.h"

namespace troupe {

/// What the user asks of the camera. A shot, an orbit or an actor singled out replaces a scene's own shots.
struct CameraChoice {
  std::optional<ShotKind> shot;  ///< Wide, medium or close.
  std::optional<float> orbit;    ///< Radians by which the camera goes round from the front, toward +X.
  std::size_t actor = 0;         ///< Whom a close or medium shot follows.
  bool singled_out = false;      ///< Whether the user named that actor.
  bool in_place = false;         ///< Whether walks are performed on the spot.
};

}  // namespace troupe
