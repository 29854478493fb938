#pragma once

#include "runtime/body/pose.h"

namespace troupe {

/// The least and the most of each parameter, in its own unit.
struct FaceRange {
  FacePose lowest{};
  FacePose highest{};
};

/// How far flesh can go. A parameter that turns a bone has no limit here.
const FaceRange& flesh_range();

/// The nearest face that flesh can make: each value within its range, the inner and outer lip moving
/// as one (in the inner lip's parameters), and neither lips nor lids passing through each other.
FacePose within_reach(const FacePose& wanted);

/// How hard the lips press on each other, from 0 to 1.
float lip_pressure(const FacePose& wanted);

}  // namespace troupe
