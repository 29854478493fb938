#pragma once

#include "runtime/fba/channels.h"

namespace troupe::fba {

/// A parameter's step, and the sizes of its default limits in sixties of steps.
struct TableRow {
  std::uint16_t step;
  std::uint8_t intra_lowest;
  std::uint8_t intra_highest;
  std::uint8_t predicted;  ///< The same in both directions.
  std::string_view name;   ///< Of a body parameter.
};

/// For a low-level parameter. The limits are as Visage's decoder has them: the standard's, rounded outward,
/// with FAPs 3, 14 and 47 going both ways.
const TableRow& row_of(Fap fap);

/// With the standard's step.
const TableRow& row_of(Bap bap);

}  // namespace troupe::fba
