#pragma once

#include "compiler/xml/element.h"

namespace troupe {

/// A tree as a document, with one element on each line but for those within text.
std::string markup_of(const XmlElement& root);

}  // namespace troupe
