#pragma once

#include <set>

#include "compiler/bml/remarks.h"
#include "compiler/xml/element.h"

/// What Greta, SmartBody and the drafts of BML write, in the words of 1.0. Names have lost their prefixes.
namespace troupe {

/// The 1.0 name for a dialect's sync point on that element; empty if it has none.
std::string_view standard_point(std::string_view element, std::string_view point);

/// Respells what has a 1.0 form even in files that claim to be 1.0: points, keywords and speech marks.
void translate_spellings(XmlElement& behaviour, Remarks& remarks);

/// Does the rest for a block that is not in the 1.0 namespace. `ids` are those that the block has used.
void translate_behaviour(XmlElement& behaviour, std::set<std::string>& ids, Remarks& remarks);
void translate_block(XmlElement& block, Remarks& remarks);

}  // namespace troupe
