#pragma once

#include "runtime/formats/field_basics.h"

namespace troupe::program_fields {

void fields(auto& /*io*/, Is<TouchAction> auto& /*value*/) {}

}  // namespace troupe::program_fields
