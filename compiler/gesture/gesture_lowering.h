#pragma once

#include <functional>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "runtime/program/gesture.h"

namespace troupe {

/// Gives the face of the expression that a value names, or reports that there is none.
using ExpressionLookup = std::function<std::optional<FacePose>(const XmlValue& name)>;

/// Lowers a checked `<Gesture>`. Gives nothing if it has errors.
std::optional<Gesture> lower_gesture(const XmlElement& root, std::string name,
                                     const ExpressionLookup& find_expression, Diagnostics& diagnostics);

}  // namespace troupe
