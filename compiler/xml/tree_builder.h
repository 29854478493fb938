#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "compiler/xml/rules.h"

namespace troupe {

/// The rule of an outermost element, or null. Rules tell where an unclosed element was meant to end.
using RootRules = std::function<const ElementRule*(std::string_view name)>;

/// The file's outermost elements. Wrong or missing end tags are reported and read as they were most likely
/// meant, so that checking can go on. Gives none where that is not possible.
std::vector<XmlElement> read_xml_roots(const SourceFile& file, Diagnostics& diagnostics,
                                       RootRules root_rules);

/// The first of them; a second is reported.
std::optional<XmlElement> only_root(std::vector<XmlElement> roots, Diagnostics& diagnostics);

}  // namespace troupe
