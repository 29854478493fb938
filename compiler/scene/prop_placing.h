#pragma once

#include "compiler/scene/prop_lowering.h"

namespace troupe {

/// Adds a scene's own props to the scenery, in their order. Furniture is placed first, and then what rests on
/// it.
void place_props(std::span<WrittenProp> props, const XmlElement& scene, Scenery& scenery, Lowering& lowering);

}  // namespace troupe
