#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// Lowers a checked `<SIML>` that no scene imports, as a scene that acts out its first group. The draft's
/// library is still with the assets.
std::optional<Draft> lower_lone_society(const XmlElement& root, const FrontEnd& front_end);

}  // namespace troupe
