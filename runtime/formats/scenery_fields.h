#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/scenery.h"

namespace troupe::program_fields {

void fields(auto& /*io*/, Is<Scenery> auto& /*value*/) {}

}  // namespace troupe::program_fields
