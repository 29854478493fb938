#pragma once

#include <utility>

#include "runtime/program/library.h"

namespace troupe {

/// The gesture itself if it has no face, or else a copy without.
inline Id<Gesture> without_face(Id<Gesture> id, Library& library) {
  Gesture gesture = library.gestures[id];
  bool had_face = false;
  for (std::vector<KeyPose>* keys : {&gesture.preparation, &gesture.stroke, &gesture.retraction}) {
    for (KeyPose& key : *keys) had_face = std::exchange(key.face, std::nullopt).has_value() || had_face;
  }
  return had_face ? library.gestures.add(std::move(gesture)) : id;
}

}  // namespace troupe
