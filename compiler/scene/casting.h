#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/scene/cast_files.h"

namespace troupe {

/// Adds an actor for each `<Actor>`, in order, with looks and a voice that follow from its id. False
/// where the scene has no cast that can be used.
bool cast_actors(const XmlElement& scene, const CastFiles& casts, Lowering& lowering);

}  // namespace troupe
