#pragma once

#include "compiler/siml/siml_files.h"

namespace troupe::siml {

/// One document that says what the files do, in their own words. It imports nothing, and the defaults of its
/// parameters are the values that they had.
std::string merged_source(const Roots& roots, const Parameters& parameters);

}  // namespace troupe::siml
