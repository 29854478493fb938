#pragma once

#include "runtime/motion/gesturing.h"

namespace troupe {

/// What an attitude's random choices and looks depend on.
struct AttitudeSetting {
  const Library& library;
  const Skeleton& skeleton;
  const GroundTrack& ground;
  std::uint64_t seed;
  std::string_view actor;
};

/// Shows an attitude as a posture, a face, adaptors and a pattern of looks, after section 6.4 of
/// Guye-Vuillème's thesis. All give way to any other cue of the same priority.
void add_attitude(const Cue& cue, const AttitudeSetting& setting, Gesturing& gesturing, Layers& layers);

}  // namespace troupe
