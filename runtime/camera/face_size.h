#pragma once

#include "runtime/camera/camera.h"
#include "runtime/camera/stand_ins.h"

namespace troupe {

/// The height of an actor's head as a share of the picture's. It is 0 where the head's middle is out of the
/// picture, or is hidden by another of `cast` or by the set, or where the face is turned over 75° from the
/// lens.
float face_size(const Performance& performance, std::span<const Silhouette> cast, Id<Actor> actor,
                const Camera& camera, float aspect);

}  // namespace troupe
