#pragma once

#include "compiler/xml/schemas.h"

namespace troupe {

/// The root of a document whose outermost elements are `found`, and which must be one of `roots`. A misspelt
/// root is mended, and a fragment is put into the one root that takes it; both are reported.
std::optional<XmlElement> check_root(std::vector<XmlElement> found, const std::vector<std::string>& roots,
                                     const Schemas& schemas, Diagnostics& diagnostics);

/// The rule that an outermost element is held to, also where it is a fragment of one of `roots`.
const ElementRule* outermost_rule(std::string_view name, const std::vector<std::string>& roots,
                                  const Schemas& schemas);

}  // namespace troupe
