#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// Warns of a checked element's values that are in range, but were most likely meant in another unit.
void warn_of_unit_slips(const XmlElement& element, Diagnostics& diagnostics);

}  // namespace troupe
