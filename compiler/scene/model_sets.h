#pragma once

#include "compiler/scene/scenery_assets.h"
#include "runtime/scenery/fitting.h"

namespace troupe {

/// The unit that an element's `unit` names. Null where it names none.
const LengthUnit* unit_given(const XmlElement& element);

/// Fits the model of a `<Set file>` to the stage, and gives the scenery its layout. What the element leaves
/// open is worked out, with a warning where that is not as glTF has it.
void build_model_set(const XmlElement& set, const SceneryAssets::LoadedModel& loaded, Scenery& scenery,
                     Diagnostics& diagnostics);

}  // namespace troupe
