#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// A hash of all that a program performs, its assets' contents included, but not of where its files lie.
std::string fingerprint_of(const Program& program);

}  // namespace troupe
