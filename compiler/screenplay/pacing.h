#pragma once

#include "compiler/xml/element.h"

namespace troupe::screenplay {

/// Keeps a scene moving, as a director would: an action begins on the last words of the line before it, and
/// errands are done briskly.
void pace(std::vector<XmlElement>& beats);

}  // namespace troupe::screenplay
