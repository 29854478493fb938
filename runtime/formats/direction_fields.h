#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/direction.h"

namespace troupe::program_fields {

void fields(auto& /*io*/, Is<Direction> auto& /*value*/) {}

}  // namespace troupe::program_fields
