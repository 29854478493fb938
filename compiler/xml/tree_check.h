#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "compiler/xml/rules.h"

namespace troupe {

/// Holds a tree to its rule, and leaves it fit to lower: values are clean or marked invalid, misspelt
/// names are mended, and what does not belong is gone. All but the tidying is reported.
void check_tree(XmlElement& element, const ElementRule& rule, Diagnostics& diagnostics);

}  // namespace troupe
