#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/shots.h"

namespace troupe::program_fields {

void fields(auto& /*io*/, Is<Shots> auto& /*value*/) {}

}  // namespace troupe::program_fields
