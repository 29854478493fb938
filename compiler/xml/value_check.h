#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"
#include "compiler/xml/rules.h"

namespace troupe {

/// What the rule takes, in words. Empty for a value that may be any text.
std::string expectation_of(const ValueRule& rule);

/// Brings a value to its clean form, or reports it and marks it invalid. `subject` names its place.
void check_value(XmlValue& value, const ValueRule& rule, std::string_view subject, Diagnostics& diagnostics);

}  // namespace troupe
