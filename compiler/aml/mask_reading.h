#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "runtime/body/baps.h"

namespace troupe {

/// Reads 296 or 186 zeros and ones, or names of parts of the body.
std::optional<BodyMask> read_mask(const XmlValue& value, Diagnostics& diagnostics);

}  // namespace troupe
