#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// The document's root element. Wrong or missing end tags are reported and read as they were most likely
/// meant, so that checking can go on. Gives nothing where that is not possible.
std::optional<XmlElement> read_xml(const SourceFile& file, Diagnostics& diagnostics);

/// The same for a file that may hold several documents, one after another.
std::vector<XmlElement> read_xml_roots(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace troupe
