#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// Lowers a checked `<Scene>`; nothing where it has no cast. The draft's library is still with the assets.
std::optional<Draft> lower_scene(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe
