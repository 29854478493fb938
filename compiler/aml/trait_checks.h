#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "runtime/figure/appearance.h"

namespace troupe {

/// Reports each trait of an element that cannot be seen on the figure, such as the colour of no hat.
void check_traits(const XmlElement& figure, const Appearance& looks, Diagnostics& diagnostics);

}  // namespace troupe
