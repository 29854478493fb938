#pragma once

#include <string>

#include "runtime/program/structure.h"

/// A set has thousands of solids, so a compiled program gives each as one row of words: its form, colour,
/// wall (from 1, or 0), whether it swings, and then its numbers.
namespace troupe {

std::string row_of(const Solid& solid);
std::optional<Solid> solid_from(std::string_view row);

}  // namespace troupe
