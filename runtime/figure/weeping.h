#pragma once

#include "runtime/base/time.h"
#include "runtime/body/pose.h"

namespace troupe {

/// How far a face weeps, from 0 to 1. The muscle round a weeping eye squeezes so hard that it draws the
/// eyeball in as it lifts the cheek, which no other expression does.
float weeping_of(const FacePose& face);

/// What the trembling of the chin and lips adds to a face that weeps that far.
FacePose sobbing(float weeping, Time time);

}  // namespace troupe
