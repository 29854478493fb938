#pragma once

#include "compiler/siml/siml_files.h"
#include "runtime/social/groups/person.h"

namespace troupe::siml {

/// Who each `<SocialAgent>` is. What one leaves out, it takes from the one of its name before it.
std::map<const XmlElement*, social::Person> lower_people(const Roots& roots, Diagnostics& diagnostics);

}  // namespace troupe::siml
