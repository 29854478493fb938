#pragma once

#include "runtime/mesh/model.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// Stands a model's skeleton on the floor at the origin, and takes its outline from its surfaces. The toes
/// and the joints of the face and hands that the rig lacks are put where that outline has them.
void measure(Model& model, const BoneMap& bones);

}  // namespace troupe
