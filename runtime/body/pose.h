#pragma once

#include "runtime/body/baps.h"
#include "runtime/body/faps.h"

namespace troupe {

/// Offsets from the neutral pose: radians, and metres for the root's translation.
using BodyPose = EnumArray<Bap, float, bap_count>;

/// Offsets from the neutral face, each in its parameter's own unit. The two high-level entries stay zero.
using FacePose = EnumArray<Fap, float, fap_count>;

/// The face that each viseme makes.
using VisemeShapes = EnumArray<Viseme, FacePose, viseme_count>;

/// One actor at one moment. The root's translation and turn place it in the world.
struct Pose {
  BodyPose body{};
  FacePose face{};

  bool operator==(const Pose&) const = default;
};

inline void add_scaled(FacePose& face, const FacePose& shape, float weight) {
  for (std::size_t i = 0; i < fap_count; ++i) face[i] += weight * shape[i];
}

}  // namespace troupe
