#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "runtime/social/groups/category.h"

/// The words that SIML and SEDML share. Those that are not known are reported.
namespace troupe::siml {

/// Its place among the names, in any letter case.
std::optional<std::size_t> word_among(const XmlValue& word, const std::vector<std::string>& names,
                                      std::string_view kind, Diagnostics& diagnostics);

/// By their names, or those of their areas. With no list, all.
social::PerCategory<bool> categories_in(const XmlValue* list, Diagnostics& diagnostics);

/// Any name will do, but a slip for one of the thesis's realms would silently make a stranger of someone.
std::string culture_of(const XmlValue& typed, Diagnostics& diagnostics);

/// Whether a number is in its range, which is narrower than the schema's.
bool check_range(const XmlValue& value, std::string_view subject, double lowest, double highest,
                 Diagnostics& diagnostics);

}  // namespace troupe::siml
