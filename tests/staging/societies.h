#pragma once

#include "runtime/social/groups/model.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

/// Throws, with the diagnostics, if the markup has errors.
social::Society society_of(const std::string& siml_children);

std::string agent(std::string_view name, std::string_view traits, std::string_view membership);
std::string rates_toward(std::string_view partner, const social::PerCategory<double>& rates);

}  // namespace troupe::testing
